// A user's game against an engine. Browsers store it, so changes to its fields must be compatible.

import type { Colour } from "../../../rules/colour.js";
import type { Variant } from "../../../rules/variant.js";
import type { GameSpec } from "../../board-view.js";
import { turnOf } from "../board/diagram.js";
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

/** Returns the game that a link describes, if any. The user moves first, against the engine of `like`. */
export function linkedGame(query: URLSearchParams, like: SavedGame): SavedGame | undefined {
  const [fen, variant] = [query.get("fen") || null, query.get("variant") || null];
  if (fen === null && variant === null) return undefined;
  return {
    ...like,
    // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- replaying the game checks the name
    game: { variant: (variant ?? FIRST_GAME.game.variant) as Variant, fen, moves: [] },
    colour: turnOf(fen ?? "W"),
    resigned: false,
  };
}
