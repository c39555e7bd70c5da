import { MoveList } from "./move";
import { countMoves, generateMoves } from "./moves";
import { play } from "./play";
import { Position } from "./position";

function countReplies(position: Position, list: MoveList): i32 {
  const length = generateMoves(position, list);
  const rest = list.after(length);
  let replies = 0;
  for (let index = 0; index < length; index++)
    replies += inline.always(countMoves(play(position, list.at(index)), rest));
  return replies;
}

/** Counts the move sequences of exactly `depth` plies, ignoring the draw rules. */
export function countLeaves(position: Position, list: MoveList, depth: i32): u64 {
  if (depth === 2) return countReplies(position, list);
  const length = generateMoves(position, list);
  if (depth === 1) return length;

  const rest = list.after(length);
  let leaves: u64 = 0;
  for (let index = 0; index < length; index++) {
    leaves += countLeaves(play(position, list.at(index)), rest, depth - 1);
  }
  return leaves;
}
