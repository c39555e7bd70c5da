// The Frisian limit on moving one king again and again. A side's "run" holds the number of quiet
// moves in a row that one king has made and that king's square, or 0.

import { bit } from "./bitboard";
import { Move } from "./move";
import { Position } from "./position";

const LONGEST_RUN = 3;

function lengthOf(run: i32): i32 {
  return run >> 6;
}

function kingOf(run: i32): i32 {
  return run & 63;
}

/** The king of the side to move that may not make a quiet move, as a set. */
export function restingKing(position: Position): u64 {
  return lengthOf(position.ownRun) === LONGEST_RUN ? bit(kingOf(position.ownRun)) : 0;
}

/** Fills in the runs of the position after `move`, whose pieces are already in place. */
export function updateKingRuns(position: Position, move: Move): void {
  const next = position.next;

  const quietKingMove = next.kingPlies > 0;
  if (quietKingMove && (next.enemy & ~next.kings) !== 0) {
    const soFar = kingOf(position.ownRun) === move.from ? lengthOf(position.ownRun) : 0;
    next.enemyRun = ((soFar + 1) << 6) | move.to;
  }

  const kingSurvives = (next.own & bit(kingOf(position.enemyRun))) !== 0;
  if (kingSurvives && (next.own & ~next.kings) !== 0) next.ownRun = position.enemyRun;
}
