// The pattern evaluation: a learned weight for every way in which men can stand in each of sixteen
// overlapping windows of four rows and four columns, and a few for the board as a whole.

import { count, DOWN, DOWN_LEFT, DOWN_RIGHT, lowest, mirrored, WHITE } from "../board/bitboard";
import { jumpableAlong } from "../board/jumps";
import { Position } from "../board/position";
import { kingTargets } from "../board/rays";
import { FIRST_PATTERN_WEIGHT, isListing, listFeature } from "./features";
import {
  ENTRY_BYTES,
  FIRST_BLACK_WINDOW,
  FIRST_WINDOW,
  KING_MOVES,
  KING_SQUARES,
  KINGS,
  MEN,
  original,
  WEIGHTS,
  WEIGHT_UNITS,
  WINDOW_ENTRIES,
  WINGS,
} from "./pattern-weights";
import { columns, rows } from "./region";

/** The phase is the number of pieces on the board, up to this many. */
const OPENING = 32;

const LEFT_WING = columns([0, 1, 2, 3]);
const RIGHT_WING = columns([6, 7, 8, 9]);
const ODD_ROWS = rows([1, 3, 5, 7, 9]);

/** Two rows take 13 bits of a board. This is the lowest bit of each such lane. */
const LANES: u64 = 1 | (1 << 13) | (1 << 26) | (u64(1) << 39) | (u64(1) << 52);
const LANE: u64 = (1 << 13) - 1;

let listedOpening: f32 = 0;

/** An entry's opening weight in the low half of a word and its ending weight in the high half. */
function term<Mode>(entry: i32): i64 {
  if (isListing<Mode>()) {
    const weight = FIRST_PATTERN_WEIGHT + 2 * original(entry);
    listFeature(weight, listedOpening);
    listFeature(weight + 1, 1 - listedOpening);
  }
  const address = usize(entry * ENTRY_BYTES);
  return i64(load<i16>(address, WEIGHTS)) + (i64(load<i16>(address, WEIGHTS + 2)) << 32);
}

/** One square of each lane as a digit: 0 for no man, 1 for an own one, 2 for an enemy. */
function digits(own: u64, enemy: u64, offset: u64): u64 {
  return ((own >> offset) & LANES) + (((enemy >> offset) & LANES) << 1);
}

/** The squares at `offset` and below it, as one number in each lane, with room for their neighbours. */
function column(own: u64, enemy: u64, offset: u64): u64 {
  return digits(own, enemy, offset) + 9 * digits(own, enemy, offset + DOWN_LEFT);
}

/** The four windows above one another that two neighbouring columns make. All lanes are worked at once. */
function windows<Mode>(left: u64, right: u64, first: i32): i64 {
  const halves = left + 3 * right;
  const indices = halves + 81 * (halves >> DOWN);
  return (
    term<Mode>(first + i32(indices & LANE)) +
    term<Mode>(first + 4 * WINDOW_ENTRIES + i32((indices >> 13) & LANE)) +
    term<Mode>(first + 8 * WINDOW_ENTRIES + i32((indices >> 26) & LANE)) +
    term<Mode>(first + 12 * WINDOW_ENTRIES + i32((indices >> 39) & LANE))
  );
}

function clamp(value: i32, limit: i32): i32 {
  return max(-limit, min(value, limit)) + limit;
}

function wings(men: u64, colour: i32): i32 {
  return clamp(count(men & LEFT_WING.of(colour)) - count(men & RIGHT_WING.of(colour)), 7);
}

/** Where one side's kings stand, and how many safe and unsafe moves each has. `side` is 0 for the mover. */
function kingTerms<Mode>(position: Position, kings: u64, enemyMen: u64, side: i32): i64 {
  const empty = position.empty;
  const covered =
    jumpableAlong(DOWN_LEFT, enemyMen, empty) | jumpableAlong(DOWN_RIGHT, enemyMen, empty);
  let sum: i64 = 0;
  for (; kings !== 0; kings &= kings - 1) {
    const square = lowest(kings);
    const targets = kingTargets(square, empty);
    sum +=
      term<Mode>(KING_SQUARES + 64 * side + (position.turn === WHITE ? square : mirrored(square))) +
      term<Mode>(KING_MOVES + 36 * side + count(targets & ~covered)) +
      term<Mode>(KING_MOVES + 36 * side + 18 + count(targets & covered));
  }
  return sum;
}

function withKings<Mode>(position: Position, lead: i32): i64 {
  const own = position.own & position.kings;
  const enemy = position.enemy & position.kings;
  return (
    term<Mode>(KINGS + (4 * min(count(own), 3) + min(count(enemy), 3)) * 9 + clamp(lead, 4)) +
    kingTerms<Mode>(position, own, position.enemy ^ enemy, 0) +
    kingTerms<Mode>(position, enemy, position.own ^ own, 1)
  );
}

/** What the patterns add to the material, for the side to move. */
export function pattern<Mode>(position: Position): i32 {
  const turn = position.turn;
  const own = position.own & ~position.kings;
  const enemy = position.enemy & ~position.kings;
  const phase = min(count(position.own | position.enemy), OPENING);
  if (isListing<Mode>()) listedOpening = f32(phase) / f32(OPENING);

  const first = select<i32>(FIRST_WINDOW, FIRST_BLACK_WINDOW, turn === WHITE);
  const second = column(own, enemy, 1);
  const third = column(own, enemy, 2);
  const fourth = column(own, enemy, 3);
  let sum =
    windows<Mode>(column(own, enemy, 0), second, first) +
    windows<Mode>(second, third, first + WINDOW_ENTRIES) +
    windows<Mode>(third, fourth, first + 2 * WINDOW_ENTRIES) +
    windows<Mode>(fourth, column(own, enemy, 4), first + 3 * WINDOW_ENTRIES);

  // Whether the number of men on odd rows is even says who has the opposition.
  const lead = count(own) - count(enemy);
  const opposition = count((own | enemy) & ODD_ROWS.of(turn)) & 1;
  sum +=
    term<Mode>(MEN + (7 * count(own) + clamp(lead, 3)) * 2 + opposition) +
    term<Mode>(WINGS + wings(own, turn)) +
    term<Mode>(WINGS + 16 + wings(enemy, turn ^ 1));
  if (position.kings !== 0) sum += withKings<Mode>(position, lead);

  const opening = i32(sum);
  const ending = i32((sum - i64(opening)) >> 32);
  return (opening * phase + ending * (OPENING - phase)) / (OPENING * WEIGHT_UNITS);
}
