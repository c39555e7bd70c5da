// Legal moves: the captures if there are any, and otherwise the quiet moves.

import { ahead, count, DOWN_LEFT, DOWN_RIGHT, lowest, neighbours, WHITE } from "./bitboard";
import { generateCaptures } from "./captures";
import { canCapture } from "./jumps";
import { restingKing } from "./king-runs";
import { MoveList } from "./move";
import { Position } from "./position";
import { kingTargets } from "./rays";
import { rules } from "./variant";

/** In the breakthrough variant, the game ends as soon as a man becomes a king. */
export function endedByCrowning(position: Position): bool {
  return rules.crowningWins && position.kings !== 0;
}

function manTargets(position: Position, step: u64): u64 {
  return ahead(position.own & ~position.kings, step, position.turn) & position.empty;
}

function movableKings(position: Position): u64 {
  const kings = position.own & position.kings;
  return kings === 0 ? 0 : kings & ~restingKing(position);
}

function addManMoves(position: Position, step: i32, list: MoveList, length: i32): i32 {
  const back = position.turn === WHITE ? step : -step;
  let targets = manTargets(position, step);
  for (; targets !== 0; targets &= targets - 1) {
    const to = lowest(targets);
    list.at(length++).assign(to + back, to, 0);
  }
  return length;
}

export function generateQuietMoves(position: Position, list: MoveList): i32 {
  let length = addManMoves(position, DOWN_LEFT, list, 0);
  length = addManMoves(position, DOWN_RIGHT, list, length);

  for (let kings = movableKings(position); kings !== 0; kings &= kings - 1) {
    const from = lowest(kings);
    for (let targets = kingTargets(from, position.empty); targets !== 0; targets &= targets - 1) {
      list.at(length++).assign(from, lowest(targets), 0);
    }
  }
  return length;
}

export function generateMoves(position: Position, list: MoveList): i32 {
  if (endedByCrowning(position)) return 0;
  const captures = generateCaptures(position, list);
  return captures > 0 ? captures : generateQuietMoves(position, list);
}

/** Whether the men alone have at least two quiet moves. This is faster than listing the moves. */
export function hasChoiceOfSteps(position: Position): bool {
  return count(manTargets(position, DOWN_LEFT)) + count(manTargets(position, DOWN_RIGHT)) > 1;
}

export function hasQuietMove(position: Position): bool {
  const byMen = manTargets(position, DOWN_LEFT) | manTargets(position, DOWN_RIGHT);
  return byMen !== 0 || (neighbours(movableKings(position)) & position.empty) !== 0;
}

export function hasMove(position: Position): bool {
  if (endedByCrowning(position)) return false;
  return (
    hasQuietMove(position) ||
    canCapture(position.own, position.enemy, position.kings, position.empty)
  );
}
