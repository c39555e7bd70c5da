// Sixteen overlapping windows of four rows and four columns, numbered row by row from Black's side.
// The men on a window's eight squares make a ternary number, whose lowest digit is the top left.

import { DOWN } from "../board/bitboard";

export const WINDOWS = 16;
/** The number of patterns in a window: 3 states (empty, or either side's man) on 8 squares. */
export const WINDOW_ENTRIES = 6561;
/** The number of states of half a window, which has four squares. */
export const HALF_ENTRIES = 81;

/** A band is two adjacent rows of the board. It takes eleven bits of a bitboard. */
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
 * Encodes the two rows of a band as four base-3 numbers of 16 bits, one for each window that
 * overlaps the band. A square's digit is 1 if it is in `ones`, 2 if it is in `twos`, and else 0.
 */
export function halves(ones: u64, twos: u64, band: i32): u64 {
  const shift = u64(band * DOWN);
  return digitsOf(ones >> shift) + (digitsOf(twos >> shift) << 1);
}

/** Four 16-bit offsets, one for each of four adjacent windows, to the start of its entries. */
const SIDE_BY_SIDE: u64 = u64(WINDOW_ENTRIES) * ((1 << 16) + (u64(2) << 32) + (u64(3) << 48));

/**
 * Returns the entry indexes of four adjacent windows, given their upper and lower two rows. The
 * indexes are relative to the leftmost window's first entry.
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
