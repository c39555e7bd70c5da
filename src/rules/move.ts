import type { Square } from "./squares.js";

/** A move. Capture routes with the same start, end and captured pieces count as the same move. */
export interface Move {
  readonly from: Square;
  readonly to: Square;
  /** The squares of the pieces taken, in ascending order. */
  readonly captures: readonly Square[];
}

/** The order in which `other` lists its captures does not matter. */
export function sameMove(move: Move, other: Move): boolean {
  if (move === other) return true;
  if (move.from !== other.from || move.to !== other.to) return false;
  if (move.captures.length !== other.captures.length) return false;
  return (
    move.captures.length === 0 || move.captures.every((square) => other.captures.includes(square))
  );
}
