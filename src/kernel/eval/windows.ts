// Sixteen overlapping windows of four rows and four columns, numbered row by row from Black's side.
// The men on a window's eight squares make a ternary number, whose lowest digit is the top left.

import { DOWN } from "../board/bitboard";

export const WINDOWS = 16;
/** Eight squares, each empty or with a man of either side. */
export const WINDOW_ENTRIES = 6561;
/** The number of states of half a window, which has four squares. */
export const HALF_ENTRIES = 81;

/** A band is two rows, which take eleven bits of a board. */
const BAND_SETS = 1 << 11;
const DIGITS = memory.data(BAND_SETS * 8, 64);

for (let men = 0; men < BAND_SETS; men++) {
  for (let window = 0; window < 4; window++) {
    const seen = men >> window;
    const digits =
      (seen & 1) + 3 * ((seen >> 1) & 1) + 9 * ((seen >> 6) & 1) + 27 * ((seen >> 7) & 1);
    store<u16>((men << 3) + 2 * window, digits, DIGITS);
  }
}

function digitsOf(men: u64): u64 {
  return load<u64>((u32(men) & (BAND_SETS - 1)) << 3, DIGITS);
}

/**
 * A band as halves of the four windows across it, each in a 16-bit lane. A digit is 1 for one of
 * `ones`, 2 for one of `twos`, and 0 for neither.
 */
export function halves(ones: u64, twos: u64, band: i32): u64 {
  const shift = u64(band * DOWN);
  return digitsOf(ones >> shift) + (digitsOf(twos >> shift) << 1);
}

/** In each lane, the offset of that window's entries from those of the leftmost window. */
const SIDE_BY_SIDE: u64 = u64(WINDOW_ENTRIES) * ((1 << 16) + (u64(2) << 32) + (u64(3) << 48));

/**
 * Returns the entry indexes of the four windows that two bands form, relative to the leftmost
 * window's first entry.
 */
export function entriesAcross(upper: u64, lower: u64): u64 {
  return upper + HALF_ENTRIES * lower + SIDE_BY_SIDE;
}

/** Reverses the eight base-3 digits of a pattern, which rotates its squares by 180 degrees. */
export function turned(squares: i32): i32 {
  let reversed = 0;
  for (let digit = 0; digit < 8; digit++, squares /= 3) reversed = 3 * reversed + (squares % 3);
  return reversed;
}
