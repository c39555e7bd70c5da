import type { Colour } from "../rules/colour.js";
import type { Game } from "../rules/game.js";
import type { Move } from "../rules/move.js";
import type { Limit } from "./limit.js";

export interface ClockReading {
  readonly remainingMs: number;
  /** The increment is added after the move, so it cannot be spent on this move. */
  readonly incrementMs: number;
  /** The number of moves until more time is added, including this move. Absent if none is added. */
  readonly movesToGo?: number;
}

/** The limits on one search. The search ends when it reaches any of them. */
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
  /** A random seed. If the engine uses no other source of randomness, its games are repeatable. */
  readonly seed: number;
}

export interface SearchInfo {
  /** The engine's own score, in hundredths of a man. A win in n plies is 10,000 - n. */
  readonly score?: number;
  readonly depth?: number;
  readonly nodes?: number;
}

export interface Choice extends SearchInfo {
  readonly move: Move;
}

/** Anything that chooses moves. It is unaware of matches, and keeps no state between games. */
export interface Engine {
  /** Called before each game. Its time is not charged to the engine's clock. */
  newGame?(setup: GameSetup): void | Promise<void>;
  /** Chooses one of `game.position.legalMoves()`. There is always at least one. */
  think(game: Game, limit: MoveLimit): Choice | Promise<Choice>;
  close?(): void | Promise<void>;
}

/** @internal */
export const WIN = 10_000;
const MAX_WIN_PLIES = 1000;

/** Returns the number of plies to the end if the score means a forced win or loss. */
export function pliesToEnd(score: number): number | undefined {
  const plies = WIN - Math.abs(score);
  return plies >= 0 && plies < MAX_WIN_PLIES ? plies : undefined;
}
