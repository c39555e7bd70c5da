// Plays moves that are given only by their start and end squares, as in PDN.

import { ahead, bit, count, DOWN_LEFT, DOWN_RIGHT, squareOf } from "../board/bitboard";
import { advanceGame, current } from "../board/game";
import { canCapture } from "../board/jumps";
import { Move, moveStack } from "../board/move";
import { endedByCrowning, generateMoves } from "../board/moves";

const SPACE = 0x20;
const DASH = 0x2d;
const ZERO = 0x30;
const CROSS = 0x78;

const played = new Move();

/** Checks for a legal quiet move by a man, the most common case, without generating all moves. */
export function isLegalStep(move: Move): bool {
  const empty = current.empty;
  const man = bit(move.from) & current.own & ~current.kings;
  const targets = ahead(man, DOWN_LEFT, current.turn) | ahead(man, DOWN_RIGHT, current.turn);
  if ((targets & empty & bit(move.to)) === 0 || endedByCrowning(current)) return false;
  return !canCapture(current.own, current.enemy, current.kings, empty);
}

/**
 * Plays the legal move between these squares, and returns the number of captured pieces. Returns -1
 * unless exactly one move matches.
 */
export function playBetween(from: i32, to: i32): i32 {
  played.assign(squareOf(from), squareOf(to), 0);
  if (isLegalStep(played)) {
    advanceGame(played);
    return 0;
  }
  let fits = 0;
  let found = 0;
  for (let index = generateMoves(current, moveStack) - 1; index >= 0; index--) {
    const same = moveStack.at(index).ends === played.ends;
    found = select<i32>(index, found, same);
    fits += i32(same);
  }
  if (fits !== 1) return -1;
  played.captured = moveStack.at(found).captured;
  advanceGame(played);
  return count(played.captured);
}

/** Writes a square number and the character `after`. Returns the next free address. */
function putSquare(at: usize, square: u32, after: i32): usize {
  store<u8>(at, ZERO + square / 10);
  at += usize(square >= 10);
  store<u8>(at, ZERO + (square % 10));
  store<u8>(at + 1, after);
  return at + 2;
}

let rewrittenEnd: usize = 0;

/**
 * Plays ASCII text such as `1. 32-28 19-23 2. 28-19 `, which must end in a space. Returns the
 * number of plies, or -1 if a move is illegal or ambiguous. The text is overwritten, up to
 * `writtenEnd`, with the moves in strict PDN, without move numbers and with a space after each.
 */
export function playWritten(start: usize, end: usize): i32 {
  let out = start;
  let plies = 0;
  let from: u32 = 0;
  let number: u32 = 0;
  for (let at = start; at < end; at++) {
    const code = i32(load<u8>(at));
    const digit = u32(code - ZERO);
    if (digit <= 9) {
      number = 10 * number + digit;
      continue;
    }
    if (code === DASH || code === CROSS) {
      from = number;
    } else if (from !== 0) {
      const taken = from <= 50 && number <= 50 ? playBetween(from, number) : -1;
      if (taken < 0) return -1;
      out = putSquare(out, from, select<i32>(CROSS, DASH, taken > 0));
      out = putSquare(out, number, SPACE);
      plies++;
      from = 0;
    }
    number = 0;
  }
  rewrittenEnd = out;
  return plies;
}

export function writtenEnd(): usize {
  return rewrittenEnd;
}
