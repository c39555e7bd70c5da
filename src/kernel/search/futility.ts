// Futility pruning and razoring skip the moves and nodes that are unlikely to reach alpha.

import { bit, crowningRow, DOWN_LEFT, DOWN_RIGHT, neighbours } from "../board/bitboard";
import { canCapture } from "../board/jumps";
import { MoveList } from "../board/move";
import { Position } from "../board/position";
import { rules } from "../board/variant";
import { pruningMargin } from "./margins";
import { dropMove } from "./ordering";
import {
  FIRST_FUTILITY_MARGIN,
  FUTILITY_DEPTH,
  FUTILITY_MARGIN,
  LATE_MOVES,
  MOVE_FUTILITY_MARGIN,
  RAZOR_GROWTH,
  RAZOR_MARGIN,
} from "./parameters";
import { isThreatened } from "./quiescence";

export const NEVER_FUTILE = i32.MAX_VALUE;
/** The maximum depth for razoring, and for `isFutileByEvaluation`. */
const MAX_RAZOR_DEPTH = 6;

/**
 * Returns the number of moves to try before futile ones are skipped. If the static evaluation is far
 * below alpha, that is one, or even none. Otherwise late move pruning allows two more moves for each
 * ply of depth.
 */
export function firstFutileMove(position: Position, deficit: i32, depth: i32, beta: i32): i32 {
  if (depth > FUTILITY_DEPTH.value) return NEVER_FUTILE;
  if (FIRST_FUTILITY_MARGIN.on && deficit > FIRST_FUTILITY_MARGIN.value * depth) return 0;
  if (deficit >= pruningMargin(FUTILITY_MARGIN.value, depth, position, beta)) return 1;
  return LATE_MOVES.on ? LATE_MOVES.value + 2 * (depth - 1) : NEVER_FUTILE;
}

/** Whether either side could capture. */
export function isSharp(position: Position): bool {
  const offered = canCapture(position.own, position.enemy, position.kings, position.empty);
  return offered || isThreatened(position);
}

/** A futile move does not promote, and gives neither side a capture. Neither had one before it. */
export function isFutile(position: Position, next: Position): bool {
  return next.kings === position.kings && !isSharp(next);
}

/** `shortfall` is how far the static evaluation after a move is below alpha. */
export function isFutileByEvaluation(shortfall: i32, depth: i32): bool {
  const margin = MOVE_FUTILITY_MARGIN.value * depth;
  return MOVE_FUTILITY_MARGIN.on && depth <= MAX_RAZOR_DEPTH && shortfall > margin;
}

/**
 * Razoring. Many nodes lie in lines that give away one piece after another, because no such move is
 * futile. Those lines end when too little depth is left to win the pieces back.
 */
export function isRazored(deficit: i32, depth: i32): bool {
  return deficit >= RAZOR_MARGIN.value + RAZOR_GROWTH.value * (depth - 1);
}

export function allowsRazoring(position: Position, depth: i32): bool {
  if (!RAZOR_MARGIN.on || depth > MAX_RAZOR_DEPTH) return false;
  return !rules.crowningWins || (neighbours(position.own) & crowningRow(position.turn)) === 0;
}

/** The squares on which one of `men` would land after jumping one of `targets` along a diagonal. */
function landings(step: u64, men: u64, targets: u64): u64 {
  return (((men << step) & targets) << step) | (((men >> step) & targets) >> step);
}

/**
 * Drops clearly futile moves without playing them. Without kings, a move can lead to a capture only
 * by landing next to an enemy or by vacating a landing square.
 */
export function dropFutileMoves(position: Position, list: MoveList, length: i32): void {
  if (position.kings !== 0 || rules.straightCaptures) return;
  const own = position.own;
  const enemy = position.enemy;
  const sharpTargets = neighbours(enemy) | crowningRow(position.turn);
  const sharpOrigins =
    landings(DOWN_LEFT, own, enemy) |
    landings(DOWN_RIGHT, own, enemy) |
    landings(DOWN_LEFT, enemy, own) |
    landings(DOWN_RIGHT, enemy, own);
  for (let index = 0; index < length; index++) {
    const move = list.at(index);
    const sharp = (bit(move.from) & sharpOrigins) | (bit(move.to) & sharpTargets);
    dropMove(list, length, index, sharp === 0);
  }
}
