// Moves that are known only by their two ends, as PDN writes them.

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

/** Most moves are a man's step, which is known to be legal without listing the others. */
function isLegalStep(move: Move): bool {
  const empty = current.empty;
  const man = bit(move.from) & current.own & ~current.kings;
  const targets = ahead(man, DOWN_LEFT, current.turn) | ahead(man, DOWN_RIGHT, current.turn);
  if ((targets & empty & bit(move.to)) === 0 || endedByCrowning(current)) return false;
  return !canCapture(current.own, current.enemy, current.kings, empty);
}

/**
 * Plays the only legal move between these squares. Returns its number of captures, or -1 if none or
 * several fit.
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

/** Writes a square and the character after it, and returns where they end. */
function putSquare(at: usize, square: u32, after: i32): usize {
  store<u8>(at, ZERO + square / 10);
  at += usize(square >= 10);
  store<u8>(at, ZERO + (square % 10));
  store<u8>(at + 1, after);
  return at + 2;
}

let rewrittenEnd: usize = 0;

/**
 * Plays ASCII text such as `1. 32-28 19-23 2. 28-19 `, which ends in a space, and returns the number of
 * plies: -1 if `playBetween` refuses one. The text is overwritten, up to `writtenEnd`, with the same
 * moves in strict PDN, without their numbers and with a space after each.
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
