// Generates captures, one jump at a time. A jumped piece is removed from `targets`, so it cannot be
// captured twice. Its square is not added to `empty`, because it stays there until the move ends.

import { bit, count, lowest } from "./bitboard";
import {
  capturers,
  countLoneJumps,
  endsAfter,
  landingsBehind,
  LONGER,
  victimsOfKing,
  victimsOfMan,
} from "./jumps";
import { MAX_MOVES, MoveList, moveStack } from "./move";
import { Position } from "./position";
import { axisBetween } from "./rays";
import { rules } from "./variant";

// The state of the current move generation. It is global so that the recursion has few arguments.
let found: MoveList = moveStack;
let foundCount = 0;
let foundWorth = 0;
let origin = 0;
let allKings: u64 = 0;

/** Records a complete capture, unless it is a duplicate or another capture is worth more. */
function record(to: i32, captured: u64, bonus: i32): void {
  const worth =
    count(captured) * rules.pieceWorth + count(captured & allKings) * rules.kingWorth + bonus;
  if (worth < foundWorth) return;
  foundCount = select<i32>(0, foundCount, worth > foundWorth);
  foundWorth = worth;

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
    const taken = captured | bit(victim);
    const ends = endsAfter(victim, allKings);

    let landings = landingsBehind(square, victim, axis, empty);
    for (; landings !== 0; landings &= landings - 1) {
      const landing = lowest(landings);
      const further = victimsOfKing(landing, targets & ~taken, empty);
      if (further !== 0) jumpWithKing(landing, further, targets & ~taken, empty, taken);
      else if ((ends & bit(landing)) !== 0) {
        record(landing, taken, rules.capturingKingWorth);
      }
    }
  }
}

/** Writes the legal captures. `pieces` must include every piece that can capture. */
export function collectCaptures(position: Position, pieces: u64, list: MoveList): i32 {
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

function listLoneJumps(position: Position, men: u64, list: MoveList): i32 {
  let length = 0;
  for (; men !== 0; men &= men - 1) {
    const from = lowest(men);
    let victims = victimsOfMan(from, position.enemy, position.empty);
    for (; victims !== 0; victims &= victims - 1) {
      list.at(length++).assign(from, 2 * lowest(victims) - from, victims & -victims);
    }
  }
  return length;
}

export function generateCaptures(position: Position, list: MoveList): i32 {
  const pieces = capturers(position.own, position.enemy, position.kings, position.empty);
  if (pieces === 0) return 0;
  // Fast path: most captures are single jumps by men, which need no recursion or comparison.
  const byMen = (pieces & position.kings) === 0 && rules.plainCaptures;
  if (byMen && countLoneJumps(pieces, position.enemy, position.empty) !== LONGER) {
    return listLoneJumps(position, pieces, list);
  }
  return collectCaptures(position, pieces, list);
}
