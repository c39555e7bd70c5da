// A user's game against an engine. Browsers store it, so changes to its fields must be compatible.

import type { Colour } from "../../../rules/colour.js";
import type { Variant } from "../../../rules/variant.js";
import { InputError } from "../../../system/errors.js";
import { gameOf, type GameSpec } from "../../board-view.js";
import { isRecord } from "../browser/storage.js";

export interface SavedGame {
  readonly game: GameSpec;
  readonly engine: string;
  readonly level: number;
  /** The colour that the user plays. */
  readonly colour: Colour;
  readonly resigned: boolean;
}

export const FIRST_GAME: SavedGame = {
  game: { variant: "international", fen: null, moves: [] },
  engine: "neural",
  level: 3,
  colour: "white",
  resigned: false,
};

/** Checks only the types. The game, the engine and the level are validated when they are used. */
export function isSavedGame(value: unknown): value is SavedGame {
  if (!isRecord(value) || !isRecord(value.game)) return false;
  const { game, engine, colour } = value;
  return (
    Array.isArray(game.moves) &&
    game.moves.every((move) => typeof move === "string") &&
    (game.fen === null || typeof game.fen === "string") &&
    typeof game.variant === "string" &&
    typeof engine === "string" &&
    (colour === "white" || colour === "black")
  );
}

/** The side to move, by the rules' own reading of the FEN. The board reports a FEN that is bad. */
function firstToMove(game: GameSpec): Colour {
  try {
    return gameOf(game).position.turn;
  } catch (error) {
    if (error instanceof InputError) return "white";
    throw error;
  }
}

/** Returns the game that a link describes, if any. The user moves first, against the engine of `like`. */
export function linkedGame(query: URLSearchParams, like: SavedGame): SavedGame | undefined {
  const [fen, variant] = [query.get("fen") || null, query.get("variant") || null];
  if (fen === null && variant === null) return undefined;
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- replaying the game checks the name
  const game = { variant: (variant ?? FIRST_GAME.game.variant) as Variant, fen, moves: [] };
  return { ...like, game, colour: firstToMove(game), resigned: false };
}
