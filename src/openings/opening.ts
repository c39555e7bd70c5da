// An opening is one line of PDN, such as `[FEN "…"] 32-28 19-23 *`. The tag or the moves may be
// absent. Shipped books, stored runs and messages to workers all use this format.

import { makeSetUp, parseSetUp } from "../notation/fen.js";
import { parseMoveText } from "../notation/move-text.js";
import { Game } from "../rules/game.js";
import type { Position } from "../rules/position.js";
import { setOf } from "../rules/squares.js";
import type { Variant } from "../rules/variant.js";
import { drawBelow } from "./seeds.js";

export function openingOf(fen: string | null, moves: readonly string[]): string {
  return [...(fen === null ? [] : [`[FEN "${fen}"]`]), ...moves, "*"].join(" ");
}

export function makeOpening(start: Position, moves: readonly string[]): string {
  return openingOf(makeSetUp(start), moves);
}

export function gameFrom(fen: string | null, moves: readonly string[], variant: Variant): Game {
  const game = new Game(parseSetUp(fen, variant));
  for (const text of moves) game.play(parseMoveText(game.position, text));
  return game;
}

export function parseOpening(opening: string, variant: Variant): Game {
  const [, fen = null, moves = ""] = /^(?:\[FEN "(.*)"\])?(.*)\*$/.exec(opening) ?? [];
  return gameFrom(fen, moves.split(" ").filter(Boolean), variant);
}

/** Mixed into the seed, so that random moves are independent of the game's other randomness. */
const RANDOM_PLY = 2;
/** One in this many random moves may be any legal move. The others avoid offering a capture. */
const ANY_MOVE_ONE_IN = 3;

/** Plays up to `plies` random moves from the seed. Stops before a move that would end the game. */
export function playAtRandom(game: Game, plies: number, seed: number): void {
  for (let ply = 0; ply < plies; ply++) {
    const { position } = game;
    // Sorted, so that the choice does not depend on the order in which the kernel lists moves.
    const legal = position
      .legalMoves()
      .toSorted((a, b) => a.from - b.from || a.to - b.to || setOf(a.captures) - setOf(b.captures));
    // Prefer moves that offer no capture, because forced captures lead to the same few positions.
    const quiet = legal.filter(
      (move) => position.play(move).legalMoves()[0]?.captures.length === 0,
    );
    const choice =
      quiet.length > 0 && drawBelow(ANY_MOVE_ONE_IN, seed, RANDOM_PLY, ply, 0) > 0 ? quiet : legal;
    const move = choice[drawBelow(choice.length, seed, RANDOM_PLY, ply)];
    if (move === undefined || position.play(move).legalMoves().length === 0) return;
    game.play(move);
  }
}
