// The reason why a move is not legal, in words.

import type { Move } from "../rules/move.js";
import type { Position } from "../rules/position.js";
import { refusalOf } from "../rules/refusal.js";
import type { Square } from "../rules/squares.js";

/** What a capture takes, such as `2 men and 1 king`. */
function capturedText(position: Position, { captures }: Move): string {
  const kings = captures.filter((square) => position.pieceAt(square)?.king).length;
  const men = captures.length - kings;
  return [
    ...(men === 0 ? [] : [`${men} ${men === 1 ? "man" : "men"}`]),
    ...(kings === 0 ? [] : [`${kings} ${kings === 1 ? "king" : "kings"}`]),
  ].join(" and ");
}

function comparison(position: Position, tried: Move, better: Move): string {
  const [less, more] = [capturedText(position, tried), capturedText(position, better)];
  return less === more
    ? "of equal captures, one by a king comes first"
    : `a capture must take the most, which is ${more} here, and this takes ${less}`;
}

/** Explains an illegal move. Returns `undefined` if listing the compulsory captures is enough. */
export function refusalText(position: Position, from: Square, to: Square): string | undefined {
  const refusal = refusalOf(position, from, to);
  if (refusal === undefined) return undefined;
  switch (refusal.kind) {
    case "no-piece":
      return `there is no ${position.turn} piece on ${from}`;
    case "occupied":
      return `${to} is not empty`;
    case "king-run":
      return "this king has made as many moves in a row as it may while its side has men";
    case "lesser-capture":
      return comparison(position, refusal.tried, refusal.better);
    case "variant":
      return `in ${position.variant} this capture may not end on ${to}`;
    case "other-moves": {
      if (position.legalMoves().some(({ captures }) => captures.length > 0)) return undefined;
      const ends = refusal.moves.map((move) => move.to).toSorted((a, b) => a - b);
      return `the piece on ${from} ${ends.length === 0 ? "cannot move" : `can go only to ${ends.join(", ")}`}`;
    }
  }
}
