// A triangular PV table: the principal variation from each ply of the path being searched.

import { MAX_PLY, Move, MOVE_BYTES, MoveList } from "../board/move";

const LINES_BYTES = (MAX_PLY + 1) * MAX_PLY * i32(MOVE_BYTES);
/** The table holds the principal variations, followed by one byte for the length of each. */
export const PV_BYTES = LINES_BYTES + MAX_PLY + 1;

let lines = memory.data(PV_BYTES, 64);

export function placePv(address: usize): void {
  lines = address;
}

export function pvAt(ply: i32): MoveList {
  return changetype<MoveList>(lines).after(ply * MAX_PLY);
}

export function pvLength(ply: i32): i32 {
  return load<u8>(lines + ply, LINES_BYTES);
}

/** Before each move, a PV node clears the PV of the next ply. So non-PV nodes never clear a PV. */
export function clearPv(ply: i32): void {
  store<u8>(lines + ply, 0, LINES_BYTES);
}

/** The line at `ply` becomes `move`, followed by the line found after it. */
export function updatePv(ply: i32, move: Move): void {
  const line = pvAt(ply);
  const rest = pvAt(ply + 1);
  const length = pvLength(ply + 1);
  line.at(0).copy(move);
  for (let index = 0; index < length; index++) line.at(index + 1).copy(rest.at(index));
  store<u8>(lines + ply, length + 1, LINES_BYTES);
}
