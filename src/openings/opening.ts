// An opening is one line of PDN, `[FEN "…"] 32-28 19-23 *`, in which the tag or the moves may be
// absent. In this form it is shipped, stored with a run, and sent to a worker.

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

/** Mixed into the seed, so that these random numbers are independent of the game's other random numbers. */
const RANDOM_PLY = 2;
/** One random move in this many may be any legal move, including one that gives the opponent a capture. */
const ANY_MOVE_ONE_IN = 3;

/** Plays up to `plies` random moves, chosen by the seed. It stops before a move that would end the game. */
export function playAtRandom(game: Game, plies: number, seed: number): void {
  for (let ply = 0; ply < plies; ply++) {
    const { position } = game;
    // Sorted, so that the choice does not depend on the order in which the kernel lists moves.
    const legal = position
      .legalMoves()
      .toSorted((a, b) => a.from - b.from || a.to - b.to || setOf(a.captures) - setOf(b.captures));
    // Captures are forced, so moves that offer them tend to lead to the same few positions.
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
