// Finds single jumps for whole sets of squares at once. Only Frisian pieces jump along rows and
// columns. The shifts for those two directions are read from memory on purpose. With constants, the
// compiler would remove the branch that skips those jumps, and compute them in every variant.

import { bit, BOARD, count, DOWN_LEFT, DOWN_RIGHT, highest, lowest, neighbours } from "./bitboard";
import {
  COLUMN,
  LEFT_DIAGONAL,
  rayDown,
  rayUp,
  RIGHT_DIAGONAL,
  ROW,
  slideDown,
  slideUp,
  stepOf,
} from "./rays";
import { rules } from "./variant";

function launchesAlong(step: u64, targets: u64, empty: u64): u64 {
  return ((targets & (empty >> step)) >> step) | ((targets & (empty << step)) << step);
}

function diagonalLaunches(targets: u64, empty: u64): u64 {
  return launchesAlong(DOWN_LEFT, targets, empty) | launchesAlong(DOWN_RIGHT, targets, empty);
}

/** Returns the squares from which a man could jump one of `targets`. */
function launches(targets: u64, empty: u64): u64 {
  const diagonal = diagonalLaunches(targets, empty);
  if (!rules.straightCaptures) return diagonal;
  return (
    diagonal |
    launchesAlong(stepOf(ROW), targets, empty) |
    launchesAlong(stepOf(COLUMN), targets, empty)
  );
}

/** The neighbours of `squares` along one axis that have an empty square behind them. */
export function jumpableAlong(step: u64, squares: u64, empty: u64): u64 {
  return ((squares << step) & (empty >> step)) | ((squares >> step) & (empty << step));
}

/** The squares on which an enemy piece could be captured diagonally by one of `men`. */
export function coveredBy(men: u64, empty: u64): u64 {
  return jumpableAlong(DOWN_LEFT, men, empty) | jumpableAlong(DOWN_RIGHT, men, empty);
}

export function victimsOfMan(square: i32, targets: u64, empty: u64): u64 {
  const man = bit(square);
  let jumpable = coveredBy(man, empty);
  if (rules.straightCaptures) {
    jumpable |= jumpableAlong(stepOf(ROW), man, empty) | jumpableAlong(stepOf(COLUMN), man, empty);
  }
  return targets & jumpable;
}

/** The nearest piece in each direction of an axis, if the square behind that piece is empty. */
function reachableAlong(axis: i32, step: u64, square: i32, empty: u64): u64 {
  const below = rayDown(square, axis) & ~empty;
  const above = rayUp(square, axis) & ~empty;
  const nearestBelow = below & -below;
  const nearestAbove = above & bit(highest(above | 1));
  return (nearestBelow & (empty >> step)) | (nearestAbove & (empty << step));
}

export function victimsOfKing(square: i32, targets: u64, empty: u64): u64 {
  let jumpable =
    reachableAlong(LEFT_DIAGONAL, DOWN_LEFT, square, empty) |
    reachableAlong(RIGHT_DIAGONAL, DOWN_RIGHT, square, empty);
  if (rules.straightCaptures) {
    jumpable |=
      reachableAlong(ROW, stepOf(ROW), square, empty) |
      reachableAlong(COLUMN, stepOf(COLUMN), square, empty);
  }
  return targets & jumpable;
}

/** Where a king on `square` can land behind a victim. */
export function landingsBehind(square: i32, victim: i32, axis: i32, empty: u64): u64 {
  return select<u64>(slideDown(victim, axis, empty), slideUp(victim, axis, empty), victim > square);
}

/** Where a capture may end. Killer draughts allows only the squares next to a captured king. */
export function endsAfter(victim: i32, kings: u64): u64 {
  return rules.stopsBehindKing && (kings & bit(victim)) !== 0 ? neighbours(bit(victim)) : BOARD;
}

export function capturingMen(attackers: u64, targets: u64, kings: u64, empty: u64): u64 {
  return attackers & ~kings & launches(targets, empty);
}

export function capturers(attackers: u64, targets: u64, kings: u64, empty: u64): u64 {
  let able = capturingMen(attackers, targets, kings, empty);
  for (let left = attackers & kings; left !== 0; left &= left - 1) {
    able |= select<u64>(left & -left, 0, victimsOfKing(lowest(left), targets, empty) !== 0);
  }
  return able;
}

/** Whether `attackers` could capture one of `targets` if it were their turn. */
export function canCapture(attackers: u64, targets: u64, kings: u64, empty: u64): bool {
  return capturers(attackers, targets, kings, empty) !== 0;
}

/** The result of `countLoneJumps` when a man can jump a second time. */
export const LONGER = -1;

/** Counts the diagonal jumps of `men`, or returns `LONGER` if any jump can be continued. */
export function countLoneJumps(men: u64, targets: u64, empty: u64): i32 {
  const downLeft = (((men << DOWN_LEFT) & targets) << DOWN_LEFT) & empty;
  const downRight = (((men << DOWN_RIGHT) & targets) << DOWN_RIGHT) & empty;
  const upRight = (((men >> DOWN_LEFT) & targets) >> DOWN_LEFT) & empty;
  const upLeft = (((men >> DOWN_RIGHT) & targets) >> DOWN_RIGHT) & empty;
  // A man's start square is not in `empty`, so jumping back does not count as a second jump.
  const landings = downLeft | downRight | upRight | upLeft;
  if ((landings & diagonalLaunches(targets, empty)) !== 0) return LONGER;
  return count(downLeft) + count(downRight) + count(upRight) + count(upLeft);
}
