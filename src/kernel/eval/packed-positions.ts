// Packs positions for the tuner, and lists their evaluation features. Each engine's kernel has this
// code, because the features depend on that engine's evaluation.

import { Position } from "../board/position";
import { weightedSum } from "./evaluate";
import { clearFeatures, featureCount, LISTED_POSITIONS, Listing } from "./features";

/** A packed position is three bitboards, with the side to move in a bit that no square uses. */
export const PACKED_BYTES = 24;
const TURN_BIT: u64 = 63;

export const PACKED = memory.data(LISTED_POSITIONS * PACKED_BYTES, 64);
export const FEATURE_ENDS = memory.data(LISTED_POSITIONS * 4, 64);

const unpacked = changetype<Position>(memory.data(offsetof<Position>(), 8));

export function pack(position: Position, address: usize): void {
  store<u64>(address, position.own | (u64(position.turn) << TURN_BIT));
  store<u64>(address, position.enemy, 8);
  store<u64>(address, position.kings, 16);
}

export function unpackInto(position: Position, address: usize): Position {
  const first = load<u64>(address);
  position.turn = i32(first >> TURN_BIT);
  position.own = (first << 1) >> 1;
  position.enemy = load<u64>(address, 8);
  position.kings = load<u64>(address, 16);
  return position;
}

/** Unpacks the position at `address`. The next call overwrites the returned object. */
export function unpack(address: usize): Position {
  return unpackInto(unpacked, address);
}

export function listPacked(positions: i32): void {
  clearFeatures();
  for (let slot = 0; slot < positions; slot++) {
    weightedSum<Listing>(unpack(PACKED + slot * PACKED_BYTES));
    store<i32>(slot << 2, featureCount, FEATURE_ENDS);
  }
}
