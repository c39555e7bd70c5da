// A game in progress, for those who watch. It is described between two moves, when no clock runs.

import type { RunningEngine } from "../engines/running-engine.js";
import { makeFen } from "../notation/fen.js";
import { byColour, type ByColour, type Colour } from "../rules/colour.js";
import type { Game } from "../rules/game.js";
import { sameMove, type Move } from "../rules/move.js";
import type { Position } from "../rules/position.js";
import type { Clock } from "./clock.js";
import type { ScheduledGame } from "./scheduled-game.js";
import type { Search } from "./searches.js";

/** An engine's last search that had a score. */
export interface Outlook {
  /** The position that it searched. */
  readonly fen: string;
  readonly score: number;
  readonly depth?: number;
  /** The move that it played, and what it expected to follow. That is unchecked. */
  readonly line: readonly Move[];
}

export interface LiveSide {
  readonly seat: number;
  /** As of the last move. `null` without a clock. */
  readonly clockMs: number | null;
  readonly outlook: Outlook | null;
}

export interface LiveGame extends Pick<ScheduledGame, "pairing" | "number"> {
  readonly fen: string;
  /** With those of the opening. */
  readonly plies: number;
  /** The engines' last move, and the position before it. */
  readonly last: { readonly fen: string; readonly move: Move } | null;
  readonly sides: ByColour<LiveSide>;
  /** How long the side to move has been at it. */
  readonly thinkingMs: number;
}

/** Where one thread's games can be seen. */
export interface Stand {
  readonly watched: boolean;
  show(game: LiveGame): void;
}

/** What the referee has in hand between two moves. */
export interface Table {
  readonly game: Game;
  readonly engines: ByColour<RunningEngine>;
  readonly clocks: ByColour<Clock>;
}

/** A move or a clock this long makes a game slow. */
const SLOW_MOVE_MS = 50;
const SLOW_CLOCK_MS = 5000;
const QUICK_GAME_SHOWN_EVERY_MS = 100;
const MOST_LINE_PLIES = 8;

/** What is kept of each move, at almost no cost, in case the game is shown. */
interface Played {
  readonly position: Position;
  readonly move: Move;
  readonly search: Search;
  line?: readonly Move[];
}

/**
 * Decides when a thread shows its game. A search cannot be asked anything, so a slow game is shown after
 * every move, for whoever may come during the next. A quick one is shown only while it is watched.
 */
export class Commentator {
  stand: Stand | undefined;
  private scheduled: ScheduledGame | undefined;
  private last: Played | undefined;
  private scored: Partial<Record<Colour, Played>> = {};
  private shownMs = -Infinity;
  /** Until it has had a slow move, a game is taken to be like the one before. */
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

  beforeMove(table: Table): void {
    const { stand, scheduled } = this;
    if (stand === undefined || scheduled === undefined) return;
    const { allowedMs } = table.clocks[table.game.position.turn];
    const slow =
      this.slow || this.lastWasSlow || (allowedMs >= SLOW_CLOCK_MS && allowedMs < Infinity);
    if (!slow && !(stand.watched && performance.now() - this.shownMs >= QUICK_GAME_SHOWN_EVERY_MS))
      return;
    this.shownMs = performance.now();
    stand.show(this.describe(scheduled, table));
  }

  private describe({ pairing, number, seats }: ScheduledGame, table: Table): LiveGame {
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

  private outlookOf(colour: Colour, engine: RunningEngine): Outlook | null {
    const played = this.scored[colour];
    if (played?.search.score === undefined) return null;
    if (played.line === undefined) {
      // The engine may have searched again since, and then its line begins with another move.
      const line = engine.lastLine?.().slice(0, MOST_LINE_PLIES) ?? [];
      played.line = line[0] !== undefined && sameMove(line[0], played.move) ? line : [played.move];
    }
    const { score, depth } = played.search;
    return { fen: makeFen(played.position), score, depth, line: played.line };
  }
}
