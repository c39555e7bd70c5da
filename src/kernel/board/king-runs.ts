// The Frisian limit on consecutive moves by one king. A side's "run" packs two values: the number
// of consecutive quiet moves by that king, and the king's square. It is 0 if there is no such king.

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

/** The mover's king that has reached the limit of consecutive quiet moves, as a bitboard. */
export function restingKing(position: Position): u64 {
  return lengthOf(position.ownRun) === LONGEST_RUN ? bit(kingOf(position.ownRun)) : 0;
}

/** Updates the counts of consecutive king moves in `position.next`. Set its pieces first. */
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
