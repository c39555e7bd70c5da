// The network's inputs for a position. Each input is either on or off, and has an index:
//
//     the men in each window    one of 6,561 patterns for each of the 16 windows (4x4 areas)
//     the material              the men of each side, and its kings up to three
//     each king's square
//     each king's moves         how many are safe from enemy men, and how many are not
//
// The indexes are from White's point of view. `blackView` converts an index to Black's.

import { count, lowest, mirrored, WHITE } from "../../board/bitboard";
import { coveredBy } from "../../board/jumps";
import { Position } from "../../board/position";
import { kingTargets } from "../../board/rays";
import { entriesAcross, halves, turned, WINDOW_ENTRIES, WINDOWS } from "../windows";

/** The number of distinct counts of men, and of kings, that the network can tell apart. */
export const MAN_COUNTS = 21;
export const KING_COUNTS = 4;
/** The number of distinct material combinations for one side. */
export const ARMIES = MAN_COUNTS * KING_COUNTS;

const SQUARES = 63;
const UNSAFE_COUNTS = 8;
/** A king has up to 17 moves. */
const MOBILITIES = 18 * UNSAFE_COUNTS;

// Where each kind of input begins. The windows come first.
export const MATERIAL = WINDOWS * WINDOW_ENTRIES;
export const KING_SQUARES = MATERIAL + ARMIES * ARMIES;
const KING_MOVES = KING_SQUARES + 2 * SQUARES;
export const INPUTS = KING_MOVES + 2 * MOBILITIES;

/** The maximum number of active inputs, reached with a king on every square. */
export const MAX_INPUTS = WINDOWS + 1 + 2 * 50;
export const INPUT_LIST_BYTES = 512;

let inputList = memory.data(INPUT_LIST_BYTES, 64);

export function placeInputList(address: usize): void {
  inputList = address;
}

export function listedInput(index: i32): i32 {
  return load<i32>(inputList + usize(index << 2));
}

function listInput(index: i32, input: i32): void {
  store<i32>(inputList + usize(index << 2), input);
}

function listWindows(upper: u64, lower: u64, first: i32): void {
  const entries = i32x4.extend_low_i16x8_u(i64x2.splat(entriesAcross(upper, lower)));
  const inputs = i32x4.add(entries, i32x4.splat(first * WINDOW_ENTRIES));
  v128.store(inputList + usize(first << 2), inputs);
}

function armyOf(men: u64, kings: u64): i32 {
  return min(count(men), MAN_COUNTS - 1) * KING_COUNTS + min(count(kings), KING_COUNTS - 1);
}

function listKings(kings: u64, colour: i32, enemyMen: u64, empty: u64, length: i32): i32 {
  const covered = coveredBy(enemyMen, empty);
  for (; kings !== 0; kings &= kings - 1) {
    const square = lowest(kings);
    const targets = kingTargets(square, empty);
    const safe = count(targets & ~covered);
    const unsafe = min(count(targets & covered), UNSAFE_COUNTS - 1);
    listInput(length++, KING_SQUARES + colour * SQUARES + square);
    listInput(length++, KING_MOVES + colour * MOBILITIES + safe * UNSAFE_COUNTS + unsafe);
  }
  return length;
}

/** Lists the active inputs, and returns their number. */
export function listInputs(position: Position): i32 {
  const kings = position.kings;
  const white = select<u64>(position.own, position.enemy, position.turn === WHITE);
  const black = position.own ^ position.enemy ^ white;
  const whiteMen = white & ~kings;
  const blackMen = black & ~kings;

  const second = halves(whiteMen, blackMen, 1);
  const third = halves(whiteMen, blackMen, 2);
  const fourth = halves(whiteMen, blackMen, 3);
  listWindows(halves(whiteMen, blackMen, 0), second, 0);
  listWindows(second, third, 4);
  listWindows(third, fourth, 8);
  listWindows(fourth, halves(whiteMen, blackMen, 4), 12);
  const armies = armyOf(whiteMen, white & kings) * ARMIES + armyOf(blackMen, black & kings);
  listInput(WINDOWS, MATERIAL + armies);
  if (kings === 0) return WINDOWS + 1;

  const length = listKings(white & kings, 0, blackMen, position.empty, WINDOWS + 1);
  return listKings(black & kings, 1, whiteMen, position.empty, length);
}

/** Maps each pattern of men to Black's view: rotated by 180 degrees, with the colours swapped. */
const BLACK_SQUARES = memory.data(WINDOW_ENTRIES * 2, 64);

/** Call this before `blackView`. */
export function prepareBlackView(): void {
  for (let squares = 0; squares < WINDOW_ENTRIES; squares++) {
    let swapped = 0;
    for (let place = 1; place < WINDOW_ENTRIES; place *= 3)
      swapped += place * ((2 * (squares / place)) % 3);
    store<u16>(squares << 1, turned(swapped), BLACK_SQUARES);
  }
}

export function blackView(input: i32): i32 {
  if (input < MATERIAL) {
    const window = input / WINDOW_ENTRIES;
    const squares = load<u16>((input - window * WINDOW_ENTRIES) << 1, BLACK_SQUARES);
    return (WINDOWS - 1 - window) * WINDOW_ENTRIES + i32(squares);
  }
  if (input < KING_SQUARES)
    return MATERIAL + ((input - MATERIAL) % ARMIES) * ARMIES + (input - MATERIAL) / ARMIES;
  if (input < KING_MOVES) {
    const colour = (input - KING_SQUARES) / SQUARES;
    return KING_SQUARES + (colour ^ 1) * SQUARES + mirrored((input - KING_SQUARES) % SQUARES);
  }
  return KING_MOVES + ((input - KING_MOVES + MOBILITIES) % (2 * MOBILITIES));
}

/** Whether an input has a man on the row where it would have been crowned. */
export function isImpossible(input: i32): bool {
  if (input >= MATERIAL) return false;
  const window = input / WINDOW_ENTRIES;
  const squares = input % WINDOW_ENTRIES;
  if (window >= 12) return isImpossible(blackView(input));
  return window < 4 && (squares % 3 === 1 || (squares / 3) % 3 === 1);
}
