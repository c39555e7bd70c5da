import type { MoveLimit } from "../engines/engine.js";
import type { Limit, TimeControl } from "../engines/limit.js";

/** One engine's clock in one game. If the limit is only depth or nodes, the time never runs out. */
export class Clock {
  /** May become negative, by at most the time margin. Later moves then have that much less time. */
  private leftMs: number;
  private period: TimeControl | undefined;
  private movesInPeriod = 0;

  constructor(private readonly limit: Limit) {
    this.period = limit.timeControl;
    this.leftMs = this.period?.baseMs ?? Infinity;
  }

  /** The time that the next move may take, before any margin. */
  get allowedMs(): number {
    return this.limit.moveMs ?? this.leftMs;
  }

  /** The limit that is sent to the engine for its next move. */
  get moveLimit(): MoveLimit {
    if (this.period === undefined) return this.limit;
    const { depth, nodes, moveMs } = this.limit;
    const { moves, incrementMs } = this.period;
    const movesToGo = moves === undefined ? undefined : moves - this.movesInPeriod;
    const clock = { remainingMs: Math.max(this.leftMs, 0), incrementMs, movesToGo };
    return { depth, nodes, moveMs, clock };
  }

  /** Subtracts a move's time from the clock. Adds the increment, and the time of any new period. */
  press(usedMs: number): void {
    if (this.period === undefined) return;
    this.leftMs += this.period.incrementMs - usedMs;
    if (++this.movesInPeriod !== this.period.moves) return;
    this.period = this.period.next ?? this.period;
    this.movesInPeriod = 0;
    this.leftMs += this.period.baseMs;
  }
}
