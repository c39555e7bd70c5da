// The pattern evaluation. The board has sixteen overlapping 4x4 windows, and each arrangement of
// men in a window has a learned weight. A few more weights describe the whole board.

import { count, lowest, mirrored, WHITE } from "../board/bitboard";
import { coveredBy } from "../board/jumps";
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
  PAIRS,
  WEIGHT_UNITS,
  WINGS,
} from "./pattern-weights";
import { columns, rows } from "./region";
import { entriesAcross, halves, WINDOW_ENTRIES } from "./windows";

/** The game phase is the number of pieces. With this many or more, only opening weights count. */
const OPENING = 32;

const LEFT_WING = columns([0, 1, 2, 3]);
const RIGHT_WING = columns([6, 7, 8, 9]);
const ODD_ROWS = rows([1, 3, 5, 7, 9]);

let listedOpening: f32 = 0;

function listEntry(entry: i32): void {
  const weight = FIRST_PATTERN_WEIGHT + 2 * original(entry);
  listFeature(weight, listedOpening);
  listFeature(weight + 1, 1 - listedOpening);
}

/** Returns an entry's opening weight and endgame weight, packed into one integer. */
function term<Mode>(entry: i32): i32 {
  if (isListing<Mode>()) listEntry(entry);
  return load<i32>(entry * ENTRY_BYTES, PAIRS);
}

/** Returns the weights of four adjacent 4x4 windows, given their upper and lower two rows. */
function windows<Mode>(upper: u64, lower: u64, first: i32): v128 {
  const entries = entriesAcross(upper, lower);
  const left = u32(entries);
  const right = u32(entries >> 32);
  if (isListing<Mode>()) {
    for (let lane: u64 = 0; lane < 64; lane += 16) listEntry(first + i32(u16(entries >> lane)));
  }
  const base = usize(first * ENTRY_BYTES);
  let terms = v128.load32_zero(base + (left & 0xffff) * ENTRY_BYTES, PAIRS);
  terms = v128.load32_lane(base + (left >> 16) * ENTRY_BYTES, terms, 1, PAIRS);
  terms = v128.load32_lane(base + (right & 0xffff) * ENTRY_BYTES, terms, 2, PAIRS);
  return v128.load32_lane(base + (right >> 16) * ENTRY_BYTES, terms, 3, PAIRS);
}

function sumOfLanes(lanes: v128): i32 {
  const pairs = i32x4.add(lanes, i32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return i32x4.extract_lane(pairs, 0) + i32x4.extract_lane(pairs, 1);
}

function clamp(value: i32, limit: i32): i32 {
  return max(-limit, min(value, limit)) + limit;
}

function wings(men: u64, colour: i32): i32 {
  return clamp(count(men & LEFT_WING.of(colour)) - count(men & RIGHT_WING.of(colour)), 7);
}

/** Scores one side's kings by square and by safe and unsafe moves. `side` is 0 for the mover. */
function kingTerms<Mode>(position: Position, kings: u64, enemyMen: u64, side: i32): i32 {
  const empty = position.empty;
  const covered = coveredBy(enemyMen, empty);
  let sum = 0;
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

function withKings<Mode>(position: Position, lead: i32): i32 {
  const own = position.own & position.kings;
  const enemy = position.enemy & position.kings;
  return (
    term<Mode>(KINGS + (4 * min(count(own), 3) + min(count(enemy), 3)) * 9 + clamp(lead, 4)) +
    kingTerms<Mode>(position, own, position.enemy ^ enemy, 0) +
    kingTerms<Mode>(position, enemy, position.own ^ own, 1)
  );
}

/** Returns the pattern score that is added to the material, for the side to move. */
export function pattern<Mode>(position: Position): i32 {
  const turn = position.turn;
  const own = position.own & ~position.kings;
  const enemy = position.enemy & ~position.kings;
  const phase = min(count(position.own | position.enemy), OPENING);
  if (isListing<Mode>()) listedOpening = f32(phase) / f32(OPENING);

  const first = select<i32>(FIRST_WINDOW, FIRST_BLACK_WINDOW, turn === WHITE);
  const second = halves(own, enemy, 1);
  const third = halves(own, enemy, 2);
  const fourth = halves(own, enemy, 3);
  let terms = windows<Mode>(halves(own, enemy, 0), second, first);
  terms = i32x4.add(terms, windows<Mode>(second, third, first + 4 * WINDOW_ENTRIES));
  terms = i32x4.add(terms, windows<Mode>(third, fourth, first + 8 * WINDOW_ENTRIES));
  terms = i32x4.add(
    terms,
    windows<Mode>(fourth, halves(own, enemy, 4), first + 12 * WINDOW_ENTRIES),
  );
  let sum = sumOfLanes(terms);

  // The parity of the number of men on odd rows says which side has the opposition.
  const lead = count(own) - count(enemy);
  const opposition = count((own | enemy) & ODD_ROWS.of(turn)) & 1;
  sum +=
    term<Mode>(MEN + (7 * count(own) + clamp(lead, 3)) * 2 + opposition) +
    term<Mode>(WINGS + wings(own, turn)) +
    term<Mode>(WINGS + 16 + wings(enemy, turn ^ 1));
  if (position.kings !== 0) sum += withKings<Mode>(position, lead);

  const opening = i32(i16(sum));
  const ending = (sum - opening) >> 16;
  return (opening * phase + ending * (OPENING - phase)) / (OPENING * WEIGHT_UNITS);
}
