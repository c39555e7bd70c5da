// Describes a game in progress for spectators. This runs between moves, when no clock is running.

import type { RunningEngine } from "../engines/running-engine.js";
import { makeFen } from "../notation/fen.js";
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
  readonly sides: ByColour<LiveSide>;
  /** How long the side to move has been thinking. */
  readonly thinkingMs: number;
}

/** The place where a thread publishes its game in progress. */
export interface LiveGameSlot {
  readonly watched: boolean;
  show(game: LiveGame): void;
}

/** The referee's state between two moves. */
export interface RefereeState {
  readonly game: Game;
  readonly engines: ByColour<RunningEngine>;
  readonly clocks: ByColour<Clock>;
}

/** A game counts as slow if a move takes this long, or if a clock has `SLOW_CLOCK_MS` left. */
const SLOW_MOVE_MS = 50;
const SLOW_CLOCK_MS = 5000;
const QUICK_GAME_SHOWN_EVERY_MS = 100;
const MAX_LINE_PLIES = 8;

/** The data that is kept for each move, at almost no cost, in case the game is published. */
interface Played {
  readonly position: Position;
  readonly move: Move;
  readonly search: Search;
  line?: readonly Move[];
}

/**
 * Decides when a thread publishes its game. A thread cannot answer requests while it searches, so a
 * slow game is published after every move, in case a spectator arrives. A fast game is published
 * only while it is watched.
 */
export class GameObserver {
  liveSlot: LiveGameSlot | undefined;
  private scheduled: ScheduledGame | undefined;
  private last: Played | undefined;
  private scored: Partial<Record<Colour, Played>> = {};
  private shownMs = -Infinity;
  /** A game also counts as slow if the previous game was slow. */
  private slow = true;
  private lastWasSlow = true;

  begin(scheduled: ScheduledGame): void {
    [this.scheduled, this.last, this.scored] = [scheduled, undefined, {}];
    [this.lastWasSlow, this.slow] = [this.slow, false];
  }

  moved(position: Position, move: Move, search: Search): void {
    this.last = { position, move, search };
    if (search.score !== undefined) this.scored[position.turn] = this.last;
    this.slow ||= search.timeMs >= SLOW_MOVE_MS;
  }

  beforeMove(table: RefereeState): void {
    const { liveSlot, scheduled } = this;
    if (liveSlot === undefined || scheduled === undefined) return;
    const { allowedMs } = table.clocks[table.game.position.turn];
    const slow =
      this.slow || this.lastWasSlow || (allowedMs >= SLOW_CLOCK_MS && allowedMs < Infinity);
    if (
      !slow &&
      !(liveSlot.watched && performance.now() - this.shownMs >= QUICK_GAME_SHOWN_EVERY_MS)
    )
      return;
    this.shownMs = performance.now();
    liveSlot.show(this.describe(scheduled, table));
  }

  private describe({ pairing, number, seats }: ScheduledGame, table: RefereeState): LiveGame {
    const { game, clocks } = table;
    const { last } = this;
    return {
      pairing,
      number,
      fen: makeFen(game.position),
      plies: game.moves.length,
      last: last === undefined ? null : { fen: makeFen(last.position), move: last.move },
      sides: byColour((colour) => ({
        seat: seats[colour],
        clockMs: clocks[colour].moveLimit.clock?.remainingMs ?? null,
        outlook: this.outlookOf(colour, table.engines[colour]),
      })),
      thinkingMs: 0,
    };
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
