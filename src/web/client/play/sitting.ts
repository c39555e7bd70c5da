// A person's game against an engine. Browsers store it, so its fields keep their meaning.

import type { Colour } from "../../../rules/colour.js";
import { turnOf } from "../board/diagram.js";
import { isRecord } from "../browser/memory.js";

export interface Sitting {
  readonly game: {
    readonly variant: string;
    readonly fen: string | null;
    readonly moves: readonly string[];
  };
  readonly engine: string;
  readonly level: number;
  /** The person's. */
  readonly colour: Colour;
  readonly resigned: boolean;
}

export const FIRST_SITTING: Sitting = {
  game: { variant: "international", fen: null, moves: [] },
  engine: "pattern",
  level: 3,
  colour: "white",
  resigned: false,
};

/** Only the shape is checked here. The server judges the game, the engine and the level. */
export function isSitting(value: unknown): value is Sitting {
  if (!isRecord(value) || !isRecord(value.game)) return false;
  const { game, engine, colour } = value;
  return (
    Array.isArray(game.moves) &&
    typeof game.variant === "string" &&
    typeof engine === "string" &&
    (colour === "white" || colour === "black")
  );
}

/** The game that a link asks for, if any, with the person to move and the opponent of `like`. */
export function linkedSitting(query: URLSearchParams, like: Sitting): Sitting | undefined {
  const [fen, variant] = [query.get("fen") || null, query.get("variant") || null];
  if (fen === null && variant === null) return undefined;
  return {
    ...like,
    game: { variant: variant ?? FIRST_SITTING.game.variant, fen, moves: [] },
    colour: turnOf(fen ?? "W"),
    resigned: false,
  };
}
