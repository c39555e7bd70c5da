// Describes a game in progress for spectators. This runs between moves, when no clock is running.

import type { RunningEngine } from "../engines/running-engine.js";
import { makeFen, makeSetUp } from "../notation/fen.js";
import { byColour, type ByColour, type Colour } from "../rules/colour.js";
import type { Game } from "../rules/game.js";
import { sameMove, type Move } from "../rules/move.js";
import type { Position } from "../rules/position.js";
import type { Clock } from "./clock.js";
import type { ScheduledGame } from "./scheduled-game.js";
import type { Search } from "./searches.js";

export interface LastSearch {
  readonly fen: string;
  readonly score: number;
  readonly depth?: number;
  /** The move played and the engine's expected continuation, which may be illegal. */
  readonly line: readonly Move[];
}

export interface LiveSide {
  readonly seat: number;
  /** The time that was left after the last move, or `null` without a clock. */
  readonly clockMs: number | null;
  readonly outlook: LastSearch | null;
}

export interface LiveGame extends Pick<ScheduledGame, "pairing" | "number"> {
  readonly fen: string;
  /** The number of plies so far, including the opening. */
  readonly plies: number;
  readonly last: { readonly fen: string; readonly move: Move } | null;
  /**
   * The first position and all moves, which lead to the Analysis page. A capture has Hub's form,
   * which can be written without the rules. It is absent if the game is too long for its slot.
   */
  readonly record?: { readonly fen: string | null; readonly moves: string };
  readonly sides: ByColour<LiveSide>;
  /** How long the side to move has been thinking. */
  readonly thinkingMs: number;
}

/** The place where a thread publishes its game in progress. */
export interface LiveGameSlot {
  readonly watched: boolean;
  show(game: LiveGame): void;
}

/**
 * A game counts as slow once a move has taken this long, or while the side to move has at least
 * `SLOW_CLOCK_MS` left.
 */
const SLOW_MOVE_MS = 50;
const SLOW_CLOCK_MS = 5000;
/** A fast game is published at most once in this time. */
const FAST_REFRESH_MS = 100;
const MAX_LINE_PLIES = 8;
export const MAX_RECORD_LENGTH = 4000;

function recordOf({ start, moves }: Game): LiveGame["record"] {
  const text = moves
    .map(({ from, to, captures }) => [from, to, ...captures].join(captures.length > 0 ? "x" : "-"))
    .join(" ");
  return text.length > MAX_RECORD_LENGTH ? undefined : { fen: makeSetUp(start), moves: text };
}

/** The data that is kept about a move, in case the game is published later. It is cheap to keep. */
interface Played {
  readonly position: Position;
  readonly move: Move;
  readonly search: Search;
  line?: readonly Move[];
}

/**
 * Decides when one game is published. A thread cannot answer requests while it searches, so a slow
 * game is published after every move, in case a spectator arrives. A fast game is published only
 * while it is watched.
 */
export class GameObserver {
  private last: Played | undefined;
  private readonly scored: Partial<Record<Colour, Played>> = {};
  private shownMs: number;
  private slow = false;
  /** A game also counts as slow if it is the thread's first, or if the previous game was slow. */
  private readonly lastWasSlow: boolean;

  constructor(
    private readonly scheduled: ScheduledGame,
    private readonly liveSlot: LiveGameSlot | undefined,
    previous: GameObserver | undefined,
  ) {
    this.shownMs = previous?.shownMs ?? -Infinity;
    this.lastWasSlow = previous?.slow ?? true;
  }

  moved(position: Position, move: Move, search: Search): void {
    this.last = { position, move, search };
    if (search.score !== undefined) this.scored[position.turn] = this.last;
    this.slow ||= search.timeMs >= SLOW_MOVE_MS;
  }

  beforeMove(
    game: Game,
    sides: ByColour<{ engine: RunningEngine }>,
    clocks: ByColour<Clock>,
  ): void {
    const { liveSlot, last } = this;
    if (liveSlot === undefined) return;
    const { allowedMs } = clocks[game.position.turn];
    const slow =
      this.slow || this.lastWasSlow || (allowedMs >= SLOW_CLOCK_MS && allowedMs < Infinity);
    const isDue = slow || (liveSlot.watched && performance.now() - this.shownMs >= FAST_REFRESH_MS);
    if (!isDue) return;
    this.shownMs = performance.now();
    const { pairing, number, seats } = this.scheduled;
    liveSlot.show({
      pairing,
      number,
      fen: makeFen(game.position),
      plies: game.moves.length,
      last: last === undefined ? null : { fen: makeFen(last.position), move: last.move },
      record: recordOf(game),
      sides: byColour((colour) => ({
        seat: seats[colour],
        clockMs: clocks[colour].moveLimit.clock?.remainingMs ?? null,
        outlook: this.outlookOf(colour, sides[colour].engine),
      })),
      thinkingMs: 0,
    });
  }

  private outlookOf(colour: Colour, engine: RunningEngine): LastSearch | null {
    const played = this.scored[colour];
    if (played?.search.score === undefined) return null;
    if (played.line === undefined) {
      // If the engine has searched again since this move, its latest line starts with another move.
      const line = engine.lastLine?.().slice(0, MAX_LINE_PLIES) ?? [];
      played.line = line[0] !== undefined && sameMove(line[0], played.move) ? line : [played.move];
    }
    const { score, depth } = played.search;
    return { fen: makeFen(played.position), score, depth, line: played.line };
  }
}
