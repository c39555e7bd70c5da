// The classic evaluation: a weighted sum of features that club players would recognise.

import {
  ahead,
  behind,
  BLACK,
  count,
  crowningRow,
  DOWN_LEFT,
  DOWN_RIGHT,
  neighbours,
  WHITE,
} from "../board/bitboard";
import { Position } from "../board/position";
import { integer, Option } from "../option";
import { isListing, setShare, weigh } from "./features";
import { columns, rows, squares } from "./region";

function weight(name: string, value: i32, about: string): Option {
  return integer(name, value, -500, 500, `weight of ${about}`);
}

const TEMPO_OPENING = weight("tempoOpening", -1, "each row a man has advanced, in the opening");
const TEMPO_ENDING = weight("tempoEnding", 4, "each row a man has advanced, in the ending");
const CENTRE = weight("centre", 4, "a man in the centre");
const EDGE = weight("edge", -3, "a man on the left or right edge");
const BACK_ROW = weight("backRow", 10, "a man guarding the back row, in the opening");
const OUTPOST = weight("outpost", -6, "a man deep in the other half, in the opening");
const IMBALANCE = weight("imbalance", -3, "each man that one wing has more than the other");
const COLUMN = weight("column", 2, "three men in a diagonal line");
const ISOLATED = weight("isolated", -4, "a man with no neighbour of its colour");
const MOBILITY = weight("mobility", 2, "a step that a man can take with no enemy ahead of it");
const RUNAWAY = weight("runaway", 70, "a man with an open path to the crowning row");

const CENTRE_SQUARES = squares([23, 27, 28, 29, 32, 33, 34, 37, 38, 39]);
const EDGE_SQUARES = columns([0, 9]);
const GUARD_SQUARES = squares([47, 48, 49]);
const OUTPOST_SQUARES = rows([6, 7]);
const LEFT_WING = columns([0, 1, 2, 3]);
const RIGHT_WING = columns([6, 7, 8, 9]);
const RUNAWAY_SQUARES = rows([6, 7, 8]);

// `ROWS_n` holds the rows whose number, in binary, includes the value n. With these masks, four
// popcounts give the sum of the row numbers of all men.
const ROWS_1 = rows([1, 3, 5, 7]);
const ROWS_2 = rows([2, 3, 6, 7]);
const ROWS_4 = rows([4, 5, 6, 7]);
const ROWS_8 = rows([8]);

/**
 * With this many pieces or more, only the opening weights apply. With fewer pieces, the score
 * shifts gradually to the endgame weights.
 */
const OPENING = 32;

function tempo(men: u64, colour: i32): i32 {
  return (
    count(men & ROWS_1.of(colour)) +
    count(men & ROWS_2.of(colour)) * 2 +
    count(men & ROWS_4.of(colour)) * 4 +
    count(men & ROWS_8.of(colour)) * 8
  );
}

function lines(men: u64, step: u64): i32 {
  return count(men & (men << step) & (men >> step));
}

function stepBack(targets: u64, colour: i32): u64 {
  return behind(targets, DOWN_LEFT, colour) | behind(targets, DOWN_RIGHT, colour);
}

/** The men that reach the crowning row in three steps or fewer over `open` squares. */
function runaways(men: u64, open: u64, colour: i32): i32 {
  let path = crowningRow(colour) & open;
  path |= stepBack(path, colour) & open;
  path |= stepBack(path, colour) & open;
  return count(men & stepBack(path, colour));
}

/** Returns one side's positional score, multiplied by `OPENING`. */
function placement<Mode>(
  men: u64,
  enemy: u64,
  empty: u64,
  colour: i32,
  phase: i32,
  share: f32,
): i32 {
  const open = empty & ~stepBack(enemy, colour);
  const steps =
    count(ahead(men, DOWN_LEFT, colour) & open) + count(ahead(men, DOWN_RIGHT, colour) & open);
  const wings = count(men & LEFT_WING.of(colour)) - count(men & RIGHT_WING.of(colour));
  const advance = tempo(men, colour);

  if (isListing<Mode>()) setShare(share);
  let always =
    weigh<Mode>(CENTRE, count(men & CENTRE_SQUARES.of(colour))) +
    weigh<Mode>(EDGE, count(men & EDGE_SQUARES.of(colour))) +
    weigh<Mode>(IMBALANCE, abs(wings)) +
    weigh<Mode>(COLUMN, lines(men, DOWN_LEFT) + lines(men, DOWN_RIGHT)) +
    weigh<Mode>(ISOLATED, count(men & ~neighbours(men))) +
    weigh<Mode>(MOBILITY, steps);
  if ((men & RUNAWAY_SQUARES.of(colour)) !== 0)
    always += weigh<Mode>(RUNAWAY, runaways(men, open, colour));

  if (isListing<Mode>()) setShare((share * f32(phase)) / f32(OPENING));
  const opening =
    weigh<Mode>(TEMPO_OPENING, advance) +
    weigh<Mode>(BACK_ROW, count(men & GUARD_SQUARES.of(colour))) +
    weigh<Mode>(OUTPOST, count(men & OUTPOST_SQUARES.of(colour)));
  if (isListing<Mode>()) setShare((share * f32(OPENING - phase)) / f32(OPENING));
  const ending = weigh<Mode>(TEMPO_ENDING, advance);
  return always * OPENING + opening * phase + ending * (OPENING - phase);
}

/** Returns the positional score that is added to the material, for the side to move. */
export function classic<Mode>(position: Position): i32 {
  const men = ~position.kings;
  const empty = position.empty;
  const whiteToMove = position.turn === WHITE;
  const white = select<u64>(position.own, position.enemy, whiteToMove);
  const black = select<u64>(position.enemy, position.own, whiteToMove);
  const phase = min(count(white | black), OPENING);
  const whiteShare: f32 = whiteToMove ? 1 : -1;

  const placed =
    placement<Mode>(white & men, black, empty, WHITE, phase, whiteShare) -
    placement<Mode>(black & men, white, empty, BLACK, phase, -whiteShare);
  return select<i32>(placed, -placed, whiteToMove) / OPENING;
}
