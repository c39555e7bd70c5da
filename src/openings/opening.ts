// An opening is one line of PDN, `[FEN "…"] 32-28 19-23 *`, in which the tag or the moves may be
// absent. In this form it is shipped, stored with a run, and sent to a worker.

import { makeSetUp, parseSetUp } from "../notation/fen.js";
import { parseMoveText } from "../notation/move-text.js";
import { Game } from "../rules/game.js";
import type { Position } from "../rules/position.js";
import type { Variant } from "../rules/variant.js";

export function openingOf(fen: string | null, moves: readonly string[]): string {
  return [...(fen === null ? [] : [`[FEN "${fen}"]`]), ...moves, "*"].join(" ");
}

export function makeOpening(start: Position, moves: readonly string[]): string {
  return openingOf(makeSetUp(start), moves);
}

/** The game that these moves make, from a FEN or from the usual start. */
export function gameFrom(fen: string | null, moves: readonly string[], variant: Variant): Game {
  const game = new Game(parseSetUp(fen, variant));
  for (const text of moves) game.play(parseMoveText(game.position, text));
  return game;
}

export function parseOpening(opening: string, variant: Variant): Game {
  const [, fen = null, moves = ""] = /^(?:\[FEN "(.*)"\])?(.*)\*$/.exec(opening) ?? [];
  return gameFrom(fen, moves.split(" ").filter(Boolean), variant);
}
