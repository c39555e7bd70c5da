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

const ANY_WINDOW = INPUTS;
/** The factors from this row on are few, and each occurs often. */
export const HALVES = ANY_WINDOW + WINDOW_ENTRIES;
const MEN = HALVES + 4 * WINDOWS * HALF_ENTRIES;
const KINGS = MEN + 2 * MAN_COUNTS;
export const ROWS = KINGS + KING_COUNTS * KING_COUNTS * LEADS;

const FACTORS = memory.data(5 * 4, 16);

export function listedFactor(index: i32): i32 {
  return load<i32>(index << 2, FACTORS);
}

function listFactor(index: i32, row: i32): void {
  store<i32>(index << 2, row, FACTORS);
}

/** Extracts the left square of each of a window's four rows, as a base-3 number. */
function leftHalf(squares: u32): i32 {
  return (
    (squares % 3) + 3 * ((squares / 9) % 3) + 9 * ((squares / 81) % 3) + 27 * ((squares / 729) % 3)
  );
}

function listWindowFactors(input: i32): i32 {
  const squares = input % WINDOW_ENTRIES;
  const halves = HALVES + 4 * HALF_ENTRIES * (input / WINDOW_ENTRIES);
  listFactor(0, ANY_WINDOW + squares);
  listFactor(1, halves + (squares % HALF_ENTRIES));
  listFactor(2, halves + HALF_ENTRIES + squares / HALF_ENTRIES);
  listFactor(3, halves + 2 * HALF_ENTRIES + leftHalf(squares));
  listFactor(4, halves + 3 * HALF_ENTRIES + leftHalf(squares / 3));
  return 5;
}

function listMaterialFactors(own: i32, enemy: i32): i32 {
  const ownMen = own / KING_COUNTS;
  const enemyMen = enemy / KING_COUNTS;
  const kings = (own % KING_COUNTS) * KING_COUNTS + (enemy % KING_COUNTS);
  const lead = max(-LARGEST_LEAD, min(ownMen - enemyMen, LARGEST_LEAD));
  listFactor(0, MEN + ownMen);
  listFactor(1, MEN + MAN_COUNTS + enemyMen);
  listFactor(2, KINGS + kings * LEADS + lead + LARGEST_LEAD);
  return 3;
}

/** The row to prefetch. For a window's input, this is the factor that all windows share. */
export function largestFactor(input: i32): i32 {
  return select<i32>(ANY_WINDOW + (input % WINDOW_ENTRIES), input, input < MATERIAL);
}

export function listFactors(input: i32): i32 {
  if (input < MATERIAL) return listWindowFactors(input);
  if (input >= KING_SQUARES) return 0;
  return listMaterialFactors((input - MATERIAL) / ARMIES, (input - MATERIAL) % ARMIES);
}
