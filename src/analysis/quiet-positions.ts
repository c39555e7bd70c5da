import { unpackSearches } from "../game/searches.js";
import { parseSetUp } from "../notation/fen.js";
import { playShortMove } from "../notation/move-text.js";
import { pointsOfWhite, type Result } from "../notation/pdn-tags.js";
import { gameFrom } from "../openings/opening.js";
import type { Colour } from "../rules/colour.js";
import type { Kernel } from "../rules/kernel.js";
import type { Variant } from "../rules/variant.js";

/** The fields of a stored game that are needed to replay it. */
export interface PlayedLine {
  readonly variant: Variant;
  readonly fen: string | null;
  readonly moves: string;
  readonly openingPlies: number;
  readonly searches: Uint8Array | null;
  readonly result: Result;
}

/** `result` is 0, 0.5 or 1, and `score` is the engine's. Both are for the side to move. */
export type Visitor = (turn: Colour, result: number, score: number | undefined) => void;

/** Replays a game in `kernel`, and calls `visit` while that holds each quiet position after the opening. */
export function visitQuietPositions(kernel: Kernel, game: PlayedLine, visit: Visitor): void {
  const { fen, variant, openingPlies } = game;
  const start = parseSetUp(fen, variant);
  const moves = game.moves === "" ? [] : game.moves.split(" ");
  const searches = game.searches === null ? [] : unpackSearches(game.searches);
  const forWhite = pointsOfWhite(game.result) / 2;

  kernel.load(start);
  for (const [ply, text] of moves.entries()) {
    if (ply >= openingPlies && kernel.exports.quiet() !== 0) {
      const white = (ply % 2 === 0) === (start.turn === "white");
      visit(
        white ? "white" : "black",
        white ? forWhite : 1 - forWhite,
        searches[ply - openingPlies]?.score,
      );
    }
    if (playShortMove(kernel, text) !== undefined) continue;
    // The fast path cannot play a capture written with its route. Those are rare, so replay the game.
    for (const move of gameFrom(fen, moves.slice(0, ply + 1), variant).moves.slice(-1))
      kernel.play(move);
  }
}
