// The host reads moves in two steps. A `list…` function selects a list and returns its length, and
// the `listed…` functions then read that list.

import { numberOf, toHost } from "./board/bitboard";
import { MoveList, moveStack } from "./board/move";

let listed: MoveList = moveStack;

export function selectList(list: MoveList): void {
  listed = list;
}

/** The start square times 64, plus the end square. */
export function listedEnds(index: i32): i32 {
  return (numberOf(listed.at(index).from) << 6) | numberOf(listed.at(index).to);
}

export function listedCaptures(index: i32): f64 {
  const captured = listed.at(index).captured;
  return captured === 0 ? 0 : toHost(captured);
}
