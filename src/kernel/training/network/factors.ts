// Most inputs are too rare to be learned separately. So in training, an input's weights are the sum
// of its own row and the rows of some "factors", which many inputs share. The factors are:
//
//     a window's men    the same men in any window; its upper, lower, left and right half
//     the material      each side's men; the kings, with the lead in men
//
// The rows of the factors are numbered after the rows of the inputs.

import {
  ARMIES,
  INPUTS,
  KING_COUNTS,
  KING_SQUARES,
  MAN_COUNTS,
  MATERIAL,
} from "../../eval/network/inputs";
import { HALF_ENTRIES, WINDOW_ENTRIES, WINDOWS } from "../../eval/windows";

const LARGEST_LEAD = 4;
const LEADS = 2 * LARGEST_LEAD + 1;

/** The factors that all windows share. `factorOf` leaves them out. */
export const ANY_WINDOW = INPUTS;
/** The factors from this row on are few, and each occurs often. */
export const HALVES = ANY_WINDOW + WINDOW_ENTRIES;
const MEN = HALVES + 4 * WINDOWS * HALF_ENTRIES;
const KINGS = MEN + 2 * MAN_COUNTS;
export const ROWS = KINGS + KING_COUNTS * KING_COUNTS * LEADS;

/** The factors of a window, or after the last window those of the material, begin at this row. */
export function firstFactor(window: i32): i32 {
  return window <= WINDOWS ? HALVES + 4 * HALF_ENTRIES * window : ROWS;
}

/** Extracts the left square of each of a window's four rows, as a base-3 number. */
function leftHalf(squares: u32): i32 {
  return (
    (squares % 3) + 3 * ((squares / 9) % 3) + 9 * ((squares / 81) % 3) + 27 * ((squares / 729) % 3)
  );
}

function windowFactor(input: u32, index: i32): i32 {
  const squares = input % WINDOW_ENTRIES;
  const first = firstFactor(input / WINDOW_ENTRIES) + index * HALF_ENTRIES;
  if (index === 0) return first + (squares % HALF_ENTRIES);
  if (index === 1) return first + squares / HALF_ENTRIES;
  return first + leftHalf(index === 2 ? squares : squares / 3);
}

function materialFactor(own: i32, enemy: i32, index: i32): i32 {
  const ownMen = own / KING_COUNTS;
  const enemyMen = enemy / KING_COUNTS;
  if (index === 0) return MEN + ownMen;
  if (index === 1) return MEN + MAN_COUNTS + enemyMen;
  const kings = (own % KING_COUNTS) * KING_COUNTS + (enemy % KING_COUNTS);
  const lead = max(-LARGEST_LEAD, min(ownMen - enemyMen, LARGEST_LEAD));
  return KINGS + kings * LEADS + lead + LARGEST_LEAD;
}

export function factorCount(input: i32): i32 {
  return input < MATERIAL ? 4 : input < KING_SQUARES ? 3 : 0;
}

export function factorOf(input: i32, index: i32): i32 {
  if (input < MATERIAL) return windowFactor(input, index);
  return materialFactor((input - MATERIAL) / ARMIES, (input - MATERIAL) % ARMIES, index);
}
