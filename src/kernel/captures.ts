// Captures. A sequence is followed jump by jump. Jumped pieces leave `targets`, so that none is
// taken twice, but never join `empty`, so that they block the way until the move is over.

import { bit, count, DOWN, DOWN_LEFT, DOWN_RIGHT, highest, lowest, RIGHT } from "./board";
import { MAX_MOVES, MoveList, moveStack } from "./move";
import { Position } from "./position";
import { axisBetween, rayDown, rayUp, slideDown, slideUp, stepOf } from "./rays";
import { rules } from "./variant";

// The state of the one generation in progress, kept out of the recursion's arguments.
let found: MoveList = moveStack;
let foundCount = 0;
let foundWorth = 0;
let origin = 0;
let allKings: u64 = 0;

/** The squares from which one of `targets` can be jumped along a line, onto an empty square. */
function launchesAlong(step: u64, targets: u64, empty: u64): u64 {
  return ((targets & (empty >> step)) >> step) | ((targets & (empty << step)) << step);
}

/** The men among `men` that have something to jump. */
function jumpers(men: u64, targets: u64, empty: u64): u64 {
  let launches =
    launchesAlong(DOWN_LEFT, targets, empty) | launchesAlong(DOWN_RIGHT, targets, empty);
  if (rules.straightCaptures) {
    launches |= launchesAlong(RIGHT, targets, empty) | launchesAlong(DOWN, targets, empty);
  }
  return men & launches;
}

/** The squares next to `man` along a line that have an empty square behind them. */
function jumpableAlong(step: u64, man: u64, empty: u64): u64 {
  return ((man << step) & (empty >> step)) | ((man >> step) & (empty << step));
}

function victimsOfMan(square: i32, targets: u64, empty: u64): u64 {
  const man = bit(square);
  let jumpable = jumpableAlong(DOWN_LEFT, man, empty) | jumpableAlong(DOWN_RIGHT, man, empty);
  if (rules.straightCaptures) {
    jumpable |= jumpableAlong(RIGHT, man, empty) | jumpableAlong(DOWN, man, empty);
  }
  return targets & jumpable;
}

/** The nearest piece each way along an axis, where it has an empty square behind it. */
function reachableAlong(axis: i32, step: u64, square: i32, empty: u64): u64 {
  const below = rayDown(square, axis) & ~empty;
  const above = rayUp(square, axis) & ~empty;
  const nearestBelow = below & -below;
  const nearestAbove = above & bit(highest(above | 1));
  return (nearestBelow & (empty >> step)) | (nearestAbove & (empty << step));
}

function victimsOfKing(square: i32, targets: u64, empty: u64): u64 {
  let jumpable =
    reachableAlong(0, DOWN_LEFT, square, empty) | reachableAlong(1, DOWN_RIGHT, square, empty);
  if (rules.straightCaptures) {
    jumpable |= reachableAlong(2, RIGHT, square, empty) | reachableAlong(3, DOWN, square, empty);
  }
  return targets & jumpable;
}

/** Keeps a finished sequence if none is worth more and no other route has given the same move. */
function record(to: i32, captured: u64, bonus: i32): void {
  const worth =
    count(captured) * rules.pieceWorth + count(captured & allKings) * rules.kingWorth + bonus;
  if (worth < foundWorth) return;
  if (worth > foundWorth) {
    foundWorth = worth;
    foundCount = 0;
  }

  const move = found.at(foundCount);
  move.assign(origin, to, captured);
  for (let index = 0; index < foundCount; index++) {
    const other = found.at(index);
    if (other.captured === captured && other.ends === move.ends) return;
  }
  if (++foundCount === MAX_MOVES) unreachable();
}

function jumpWithMan(square: i32, victims: u64, targets: u64, empty: u64, captured: u64): void {
  for (; victims !== 0; victims &= victims - 1) {
    const victim = victims & -victims;
    const landing = 2 * lowest(victim) - square;
    const further = victimsOfMan(landing, targets ^ victim, empty);
    if (further === 0) record(landing, captured | victim, 0);
    else jumpWithMan(landing, further, targets ^ victim, empty, captured | victim);
  }
}

function jumpWithKing(square: i32, victims: u64, targets: u64, empty: u64, captured: u64): void {
  for (; victims !== 0; victims &= victims - 1) {
    const victim = lowest(victims);
    const axis = axisBetween(square, victim);
    const down = victim > square;
    const taken = captured | bit(victim);
    const mustStopShort = rules.stopsBehindKing && (allKings & bit(victim)) !== 0;

    let landings = down ? slideDown(victim, axis, empty) : slideUp(victim, axis, empty);
    for (; landings !== 0; landings &= landings - 1) {
      const landing = lowest(landings);
      const further = victimsOfKing(landing, targets & ~taken, empty);
      if (further !== 0) jumpWithKing(landing, further, targets & ~taken, empty, taken);
      else if (!mustStopShort || abs(landing - victim) === stepOf(axis)) {
        record(landing, taken, rules.capturingKingWorth);
      }
    }
  }
}

/** The pieces among `attackers` that have something to jump. */
function capturers(attackers: u64, targets: u64, kings: u64, empty: u64): u64 {
  let able = jumpers(attackers & ~kings, targets, empty);
  for (let left = attackers & kings; left !== 0; left &= left - 1) {
    able |= select<u64>(left & -left, 0, victimsOfKing(lowest(left), targets, empty) !== 0);
  }
  return able;
}

/** Whether `attackers` could capture one of `targets` if it were their turn. */
export function canCapture(attackers: u64, targets: u64, kings: u64, empty: u64): bool {
  return capturers(attackers, targets, kings, empty) !== 0;
}

function collectCaptures(position: Position, pieces: u64, list: MoveList): i32 {
  const targets = position.enemy;
  found = list;
  foundCount = 0;
  foundWorth = 0;
  allKings = position.kings;

  for (; pieces !== 0; pieces &= pieces - 1) {
    const from = lowest(pieces);
    // The square that a piece has left counts as empty.
    const empty = position.empty | bit(from);
    origin = from;
    if ((allKings & bit(from)) === 0) {
      jumpWithMan(from, victimsOfMan(from, targets, empty), targets, empty, 0);
    } else {
      jumpWithKing(from, victimsOfKing(from, targets, empty), targets, empty, 0);
    }
  }
  return foundCount;
}

/** Writes the legal captures to `list`, and returns how many there are. */
export function generateCaptures(position: Position, list: MoveList): i32 {
  const pieces = capturers(position.own, position.enemy, position.kings, position.empty);
  return pieces === 0 ? 0 : collectCaptures(position, pieces, list);
}
