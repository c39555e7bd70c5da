// Converts a game's quiet positions to training records. `tuning/data/records.ts` has the format.

import { denseSet, WHITE } from "../board/bitboard";
import { canCapture } from "../board/jumps";
import { hasQuietMove } from "../board/moves";
import { unpack } from "../eval/packed-positions";
import { tracedPly } from "../replay/game-trace";

const RECORD_BYTES: usize = 36;
const NO_SCORE = -32768;
const MAX_SCORE: f64 = 32767;
const LAST_PLY = 65535;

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

/** Whether neither side can capture in a packed position. Only then is the evaluation reliable. */
export function isQuietAt(address: usize): bool {
  const position = unpack(address);
  const kings = position.kings;
  const empty = position.empty;
  if (canCapture(position.own, position.enemy, kings, empty)) return false;
  return hasQuietMove(position) && !canCapture(position.enemy, position.own, kings, empty);
}

/**
 * Overwrites the `TracedPly` array at `traced` with a training record for each quiet position,
 * starting at ply `first`. Returns the bytes written. A record is smaller than a `TracedPly`, so
 * unread plies are never overwritten.
 */
export function writeRecords(
  traced: usize,
  first: i32,
  plies: i32,
  group: u32,
  whitePoints: i32,
): usize {
  let out = traced;
  for (let index = first; index < plies; index++) {
    const ply = tracedPly(traced, index);
    if (!isQuietAt(changetype<usize>(ply))) continue;
    const position = unpack(changetype<usize>(ply));
    const score = ply.score;
    const from = ply.from;
    const to = ply.to;
    const white = position.turn === WHITE;
    const record = changetype<Record>(out);
    record.white = denseSet(select<u64>(position.own, position.enemy, white));
    record.black = denseSet(select<u64>(position.enemy, position.own, white));
    record.kings = denseSet(position.kings);
    record.group = group;
    record.ply = u16(min(index, LAST_PLY));
    record.score = i16(isNaN(score) ? NO_SCORE : i32(min(max(score, -MAX_SCORE), MAX_SCORE)));
    record.turn = u8(position.turn);
    record.result = u8(select<i32>(whitePoints, 2 - whitePoints, white));
    record.from = from;
    record.to = to;
    out += RECORD_BYTES;
  }
  return out - traced;
}
