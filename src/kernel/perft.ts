import { MoveList } from "./move";
import { countMoves, generateMoves } from "./moves";
import { play } from "./play";
import { Position } from "./position";

/** Counts the move sequences of exactly `depth` plies, ignoring the draw rules. */
export function countLeaves(position: Position, list: MoveList, depth: i32): u64 {
  const length = generateMoves(position, list);
  if (depth === 1) return length;

  const rest = list.after(length);
  let leaves: u64 = 0;
  for (let index = 0; index < length; index++) {
    const next = play(position, list.at(index));
    leaves += depth === 2 ? u64(countMoves(next, rest)) : countLeaves(next, rest, depth - 1);
  }
  return leaves;
}
