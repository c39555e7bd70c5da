import type { Colour } from "../rules/colour.js";
import type { Game } from "../rules/game.js";
import type { Move } from "../rules/move.js";
import type { Limit } from "./limit.js";

export interface ClockReading {
  readonly remainingMs: number;
  /** The increment is added after the move, so it cannot be spent on this move. */
  readonly incrementMs: number;
  /** Moves to make before more time is added, this one included. Absent if none will be. */
  readonly movesToGo?: number;
}

/** The limits on one search. It ends at whichever comes first. */
export interface MoveLimit {
  readonly depth?: number;
  readonly nodes?: number;
  readonly moveMs?: number;
  readonly clock?: ClockReading;
}

export interface GameSetup {
  readonly game: Game;
  readonly colour: Colour;
  readonly limit: Limit;
  /** An engine that takes all its randomness from this plays repeatable games. */
  readonly seed: number;
}

export interface SearchInfo {
  /** The score in hundredths of a man, from the engine's point of view. A win in n plies is 10,000 - n. */
  readonly score?: number;
  readonly depth?: number;
  readonly nodes?: number;
}

export interface Choice extends SearchInfo {
  readonly move: Move;
}

/** Anything that chooses moves. It knows nothing of matches, and carries nothing between games. */
export interface Engine {
  /** Called before each game, off the clock. */
  newGame?(setup: GameSetup): void | Promise<void>;
  /** Chooses one of `game.position.legalMoves()`. There is always at least one. */
  think(game: Game, limit: MoveLimit): Choice | Promise<Choice>;
  close?(): void | Promise<void>;
}

/** @internal */
export const WIN = 10_000;
const MAX_WIN_PLIES = 1000;

/** The length in plies of the forced win or loss that a score announces, if it announces one. */
export function pliesToEnd(score: number): number | undefined {
  const plies = WIN - Math.abs(score);
  return plies >= 0 && plies < MAX_WIN_PLIES ? plies : undefined;
}
