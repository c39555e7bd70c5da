// The learned weights of the pattern evaluation. Each entry is two 16-bit weights, for the opening
// and for the endgame, in units of 1/800 of a man. The weights are for the side to move, with the
// board rotated so that this side plays upwards.

import { turned, WINDOW_ENTRIES, WINDOWS } from "./windows";

/** The layout version. Increase it when an entry changes meaning, so old files are rejected. */
export const LAYOUT = 1;
export const WEIGHT_UNITS = 8;

// Where each kind of entry begins.
export const MEN = 0;
export const KINGS = MEN + 21 * 7 * 2;
export const WINGS = KINGS + 4 * 4 * 9;
export const KING_SQUARES = WINGS + 2 * 16;
export const KING_MOVES = KING_SQUARES + 2 * 64;
export const FIRST_WINDOW = KING_MOVES + 2 * 2 * 18;
export const ENTRIES = FIRST_WINDOW + WINDOWS * WINDOW_ENTRIES;

export const ENTRY_BYTES = 4;
export const WEIGHTS = memory.data(ENTRIES * ENTRY_BYTES, 64);

/**
 * The weights as the search reads them. Each is the opening weight plus 65,536 times the endgame
 * weight, so that one addition sums both. A sum is exact up to the value of forty men.
 */
export const PAIRS = memory.data((ENTRIES + WINDOWS * WINDOW_ENTRIES) * ENTRY_BYTES, 64);

const REVERSED = memory.data(WINDOW_ENTRIES * 2, 64);

/**
 * A second copy of the windows' weights starts at this entry. The copy is from Black's point of
 * view, so that the board never has to be rotated.
 */
export const FIRST_BLACK_WINDOW = ENTRIES;

/** Maps an entry of Black's rotated copy to the original entry. Other entries are unchanged. */
export function original(entry: i32): i32 {
  if (entry < FIRST_BLACK_WINDOW) return entry;
  const window = (entry - FIRST_BLACK_WINDOW) / WINDOW_ENTRIES;
  const squares = entry - FIRST_BLACK_WINDOW - window * WINDOW_ENTRIES;
  return (
    FIRST_WINDOW + (WINDOWS - 1 - window) * WINDOW_ENTRIES + i32(load<u16>(squares << 1, REVERSED))
  );
}

/** Call this after the TypeScript code has written new weights into the kernel's memory. */
export function prepareWeights(): void {
  for (let squares = 0; squares < WINDOW_ENTRIES; squares++)
    store<u16>(squares << 1, turned(squares), REVERSED);
  for (let entry = 0; entry < ENTRIES + WINDOWS * WINDOW_ENTRIES; entry++) {
    const stored = original(entry) * ENTRY_BYTES;
    const pair = i32(load<i16>(stored, WEIGHTS)) + (i32(load<i16>(stored, WEIGHTS + 2)) << 16);
    store<i32>(entry * ENTRY_BYTES, pair, PAIRS);
  }
}
