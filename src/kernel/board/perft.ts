import { bit } from "./bitboard";
import { MoveList } from "./move";
import { countCaptures, countsBySets, countSimpleMoves, UNCOUNTED } from "./move-count";
import { generateMoves } from "./moves";
import { play } from "./play";
import { Position } from "./position";

/** Counts the leaves at depth 2. Most replies are counted without playing the first move. */
function countReplies(position: Position, list: MoveList): i32 {
  const length = generateMoves(position, list);
  const rest = list.after(length);
  const own = position.own;
  const enemy = position.enemy;
  const kings = position.kings;
  const turn = position.turn ^ 1;
  let total = 0;
  for (let index = 0; index < length; index++) {
    const move = list.at(index);
    const replying = enemy ^ move.captured;
    const moved = (own ^ bit(move.from)) | bit(move.to);
    const replies = inline.always(countSimpleMoves(replying, moved, kings, turn));
    total += replies === UNCOUNTED ? countCaptures(play(position, move), rest) : replies;
  }
  return total;
}

/** Counts the move sequences of exactly `depth` plies, ignoring the draw rules. */
export function countLeaves(position: Position, list: MoveList, depth: i32): u64 {
  if (depth === 2 && countsBySets()) return countReplies(position, list);
  const length = generateMoves(position, list);
  if (depth === 1) return length;

  const rest = list.after(length);
  let leaves: u64 = 0;
  for (let index = 0; index < length; index++) {
    leaves += countLeaves(play(position, list.at(index)), rest, depth - 1);
  }
  return leaves;
}
