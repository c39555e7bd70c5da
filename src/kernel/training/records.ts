// The quiet positions of a game as records of training data, which `tuning/data/records.ts` describes.

import { denseSet, WHITE } from "../board/bitboard";
import { current } from "../board/game";
import { playBetween } from "../replay/written-moves";
import { isQuiet } from "./quiet";

const RECORD_BYTES: usize = 36;
const NO_SCORE = -32768;
const LARGEST_SCORE: u64 = 32767;
const LAST_PLY = 65535;

const SPACE = 0x20;
const ZERO = 0x30;

@unmanaged
class Record {
  white: u64;
  black: u64;
  kings: u64;
  group: u32;
  ply: u16;
  score: i16;
  turn: u8;
  result: u8;
  from: u8;
  to: u8;
}

// The game that is being recorded.
let out: usize = 0;
let group: u32 = 0;
let whitePoints = 0;
let openingPlies = 0;
/** The search of `searchPly`, in the packed form of `game/searches.ts`. */
let search: usize = 0;
let searchPly = 0;
let searchesEnd: usize = 0;

/** Begins a game, whose records are written from `address` on. */
export function beginRecords(
  address: usize,
  gameGroup: u32,
  pointsOfWhite: i32,
  pliesOfOpening: i32,
  searches: usize,
  searchBytes: usize,
): void {
  out = address;
  group = gameGroup;
  whitePoints = pointsOfWhite;
  openingPlies = pliesOfOpening;
  search = searches;
  searchPly = pliesOfOpening;
  searchesEnd = searches + searchBytes;
}

export function recordsEnd(): usize {
  return out;
}

/** A search is four numbers, and only the last byte of a number is below 128. */
function skipSearchesTo(ply: i32): void {
  let at = search;
  for (let numbers = 4 * (ply - searchPly); numbers > 0 && at < searchesEnd; at++)
    numbers -= i32(load<u8>(at) < 128);
  search = at;
  searchPly = ply;
}

function scoreAt(ply: i32): i32 {
  skipSearchesTo(ply);
  let stored: u64 = 0;
  for (let at = search, shift: u64 = 0; at < searchesEnd; at++, shift += 7) {
    stored |= u64(load<u8>(at) & 127) << shift;
    if (load<u8>(at) < 128) break;
  }
  if (stored === 0) return NO_SCORE;
  const size = i32(min(stored >> 1, LARGEST_SCORE));
  return select<i32>(size, -size, (stored & 1) !== 0);
}

/** Records the current position with the move that follows, if it is quiet and past the opening. */
export function recordPosition(ply: i32, from: i32, to: i32): void {
  if (ply < openingPlies || !isQuiet(current)) return;
  const white = current.turn === WHITE;
  const record = changetype<Record>(out);
  record.white = denseSet(select<u64>(current.own, current.enemy, white));
  record.black = denseSet(select<u64>(current.enemy, current.own, white));
  record.kings = denseSet(current.kings);
  record.group = group;
  record.ply = u16(min(ply, LAST_PLY));
  record.score = i16(scoreAt(ply));
  record.turn = u8(current.turn);
  record.result = u8(select<i32>(whitePoints, 2 - whitePoints, white));
  record.from = u8(from);
  record.to = u8(to);
  out += RECORD_BYTES;
}

/**
 * Plays and records ASCII text such as `32-28 19-23 28x19 `, with a space after each move. It gives
 * up at a move that its two ends do not settle.
 */
export function recordMoves(start: usize, end: usize): bool {
  let ply = 0;
  let from: u32 = 0;
  let number: u32 = 0;
  for (let at = start; at < end; at++) {
    const code = i32(load<u8>(at));
    const digit = u32(code - ZERO);
    if (digit <= 9) {
      number = 10 * number + digit;
      continue;
    }
    if (number - 1 >= 50 || (code === SPACE) === (from === 0)) return false;
    if (code === SPACE) {
      recordPosition(ply++, from, number);
      if (playBetween(from, number) < 0) return false;
    }
    from = select<u32>(0, number, code === SPACE);
    number = 0;
  }
  return true;
}
