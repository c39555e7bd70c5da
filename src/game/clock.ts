import type { MoveLimit } from "../engines/engine.js";
import type { Limit } from "../engines/limit.js";

/** One engine's time in one game. A limit without time gives a clock that never runs out. */
export class Clock {
  /** May fall below zero by up to the time margin, so an overrun is charged to the later moves. */
  private leftMs: number;
  private moves = 0;

  constructor(private readonly limit: Limit) {
    this.leftMs = limit.timeControl?.baseMs ?? Infinity;
  }

  /** The time that the next move may take, before any margin. */
  get allowedMs(): number {
    return this.limit.moveMs ?? this.leftMs;
  }

  /** What the engine is told. */
  get moveLimit(): MoveLimit {
    const { timeControl, depth, nodes, moveMs } = this.limit;
    if (timeControl === undefined) return this.limit;
    const { moves: period, incrementMs } = timeControl;
    const movesToGo = period === undefined ? undefined : period - (this.moves % period);
    const clock = { remainingMs: Math.max(this.leftMs, 0), incrementMs, movesToGo };
    return { depth, nodes, moveMs, clock };
  }

  /** Charges a completed move, and adds its increment and any new period. */
  press(usedMs: number): void {
    const { timeControl } = this.limit;
    if (timeControl === undefined) return;
    this.moves++;
    this.leftMs += timeControl.incrementMs - usedMs;
    if (timeControl.moves !== undefined && this.moves % timeControl.moves === 0) {
      this.leftMs += timeControl.baseMs;
    }
  }
}
