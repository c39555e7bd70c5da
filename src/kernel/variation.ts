// The best line from each ply of the path being searched.

import { MAX_PLY, Move, MOVE_BYTES, MoveList } from "./move";

const LENGTHS = memory.data(MAX_PLY + 1);
const LINES = memory.data((MAX_PLY + 1) * MAX_PLY * i32(MOVE_BYTES), 64);

export function lineAt(ply: i32): MoveList {
  return changetype<MoveList>(LINES).after(ply * MAX_PLY);
}

export function lineLength(ply: i32): i32 {
  return load<u8>(ply, LENGTHS);
}

export function clearLine(ply: i32): void {
  store<u8>(ply, 0, LENGTHS);
}

/** The line at `ply` becomes `move`, followed by the line found after it. */
export function extendLine(ply: i32, move: Move): void {
  const line = lineAt(ply);
  const rest = lineAt(ply + 1);
  const length = lineLength(ply + 1);
  line.at(0).copy(move);
  for (let index = 0; index < length; index++) line.at(index + 1).copy(rest.at(index));
  store<u8>(ply, length + 1, LENGTHS);
}
