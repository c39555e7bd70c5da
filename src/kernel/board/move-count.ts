// Counts legal moves with bitboard operations, without listing the moves where possible.

import { ahead, BOARD, count, DOWN_LEFT, DOWN_RIGHT, lowest } from "./bitboard";
import { collectCaptures } from "./captures";
import { capturingMen, countLoneJumps, jumpableAlong, LONGER } from "./jumps";
import { MoveList } from "./move";
import { generateMoves } from "./moves";
import { Position } from "./position";
import { LEFT_DIAGONAL, RIGHT_DIAGONAL, slide } from "./rays";
import { rules } from "./variant";

export const UNCOUNTED = -1;

function jumpDown(step: u64, men: u64, targets: u64): u64 {
  return ((men << step) & targets) << step;
}

function jumpUp(step: u64, men: u64, targets: u64): u64 {
  return ((men >> step) & targets) >> step;
}

function inSeveral(a: u64, b: u64, c: u64, d: u64): u64 {
  return (a & b) | (c & d) | ((a | b) & (c | d));
}

/**
 * Counts the captures of men when the longest has two or three jumps. Such a short route cannot
 * return to its start or to a captured piece, and no other route gives the same move. So it is
 * enough to follow the landing squares, with one set for each direction, provided that no two
 * routes meet.
 */
function countShortCaptures(men: u64, targets: u64, empty: u64): i32 {
  const downLeft = jumpDown(DOWN_LEFT, men, targets) & empty;
  const downRight = jumpDown(DOWN_RIGHT, men, targets) & empty;
  const upRight = jumpUp(DOWN_LEFT, men, targets) & empty;
  const upLeft = jumpUp(DOWN_RIGHT, men, targets) & empty;
  const first = downLeft | downRight | upRight | upLeft;

  const downLeft2 = jumpDown(DOWN_LEFT, first, targets) & empty;
  const downRight2 = jumpDown(DOWN_RIGHT, first, targets) & empty;
  const upRight2 = jumpUp(DOWN_LEFT, first, targets) & empty;
  const upLeft2 = jumpUp(DOWN_RIGHT, first, targets) & empty;
  const second = downLeft2 | downRight2 | upRight2 | upLeft2;
  const doubles = count(downLeft2) + count(downRight2) + count(upRight2) + count(upLeft2);

  // A man may not jump back over the piece that it has just captured. The second jump needed no
  // such check, because the man's start square is not in `empty`.
  const downLeft3 = jumpDown(DOWN_LEFT, second ^ upRight2, targets) & empty;
  const downRight3 = jumpDown(DOWN_RIGHT, second ^ upLeft2, targets) & empty;
  const upRight3 = jumpUp(DOWN_LEFT, second ^ downLeft2, targets) & empty;
  const upLeft3 = jumpUp(DOWN_RIGHT, second ^ downRight2, targets) & empty;
  const third = downLeft3 | downRight3 | upRight3 | upLeft3;
  const triples = count(third);

  const fourth =
    jumpDown(DOWN_LEFT, third ^ upRight3, targets) |
    jumpDown(DOWN_RIGHT, third ^ upLeft3, targets) |
    jumpUp(DOWN_LEFT, third ^ downLeft3, targets) |
    jumpUp(DOWN_RIGHT, third ^ downRight3, targets);
  const met =
    inSeveral(downLeft, downRight, upRight, upLeft) |
    inSeveral(downLeft2, downRight2, upRight2, upLeft2) |
    inSeveral(downLeft3, downRight3, upRight3, upLeft3);
  if ((met | (fourth & (empty | men))) !== 0) return UNCOUNTED;
  return select<i32>(triples, doubles, triples !== 0);
}

/** Whether the rules allow `countSimpleMoves` and `countCaptures`. */
export function countsBySets(): bool {
  return rules.plainCaptures && !rules.crowningWins;
}

/**
 * Counts the quiet moves, or the single jumps by men if there are any. Returns `UNCOUNTED` if any
 * other capture is possible. Both counts are always computed, because the CPU would often
 * mispredict a branch on whether there is a jump.
 */
export function countSimpleMoves(own: u64, enemy: u64, kings: u64, turn: i32): i32 {
  const empty = BOARD ^ (own | enemy);
  const men = own & ~kings;
  const jumps = countLoneJumps(men, enemy, empty);
  if (jumps === LONGER) return UNCOUNTED;

  let steps =
    count(ahead(men, DOWN_LEFT, turn) & empty) + count(ahead(men, DOWN_RIGHT, turn) & empty);
  let jumpable: u64 = 0;
  for (kings &= own; kings !== 0; kings &= kings - 1) {
    const king = kings & -kings;
    const left = slide(lowest(kings), LEFT_DIAGONAL, empty);
    const right = slide(lowest(kings), RIGHT_DIAGONAL, empty);
    steps += count(left | right);
    jumpable |=
      jumpableAlong(DOWN_LEFT, left | king, empty) | jumpableAlong(DOWN_RIGHT, right | king, empty);
  }
  if ((jumpable & enemy) !== 0) return UNCOUNTED;
  return select<i32>(jumps, steps, jumps !== 0);
}

/** Counts the captures that `countSimpleMoves` cannot count. It may list them in `scratch`. */
export function countCaptures(position: Position, scratch: MoveList): i32 {
  const kings = position.own & position.kings;
  if (kings === 0) {
    const captures = countShortCaptures(position.own, position.enemy, position.empty);
    if (captures !== UNCOUNTED) return captures;
  }
  const men = capturingMen(position.own, position.enemy, position.kings, position.empty);
  return collectCaptures(position, men | kings, scratch);
}

export function countMoves(position: Position, scratch: MoveList): i32 {
  if (!countsBySets()) return generateMoves(position, scratch);
  const moves = countSimpleMoves(position.own, position.enemy, position.kings, position.turn);
  return moves === UNCOUNTED ? countCaptures(position, scratch) : moves;
}
