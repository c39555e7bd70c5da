// A triangular PV table: the principal variation from each ply of the path being searched.

import { MAX_PLY, Move, MOVE_BYTES, MoveList } from "../board/move";

const LENGTHS = memory.data(MAX_PLY + 1);
const LINES = memory.data((MAX_PLY + 1) * MAX_PLY * i32(MOVE_BYTES), 64);

export function pvAt(ply: i32): MoveList {
  return changetype<MoveList>(LINES).after(ply * MAX_PLY);
}

export function pvLength(ply: i32): i32 {
  return load<u8>(ply, LENGTHS);
}

export function clearPv(ply: i32): void {
  store<u8>(ply, 0, LENGTHS);
}

/** The line at `ply` becomes `move`, followed by the line found after it. */
export function updatePv(ply: i32, move: Move): void {
  const line = pvAt(ply);
  const rest = pvAt(ply + 1);
  const length = pvLength(ply + 1);
  line.at(0).copy(move);
  for (let index = 0; index < length; index++) line.at(index + 1).copy(rest.at(index));
  store<u8>(ply, length + 1, LENGTHS);
}
