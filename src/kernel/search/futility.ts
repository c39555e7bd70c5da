// Futility pruning may skip a quiet move that does not promote and gives neither side a capture.
// The tests of moves assume that neither side can capture before the move.

import { bit, crowningRow, DOWN_LEFT, DOWN_RIGHT, neighbours } from "../board/bitboard";
import { canCapture } from "../board/jumps";
import { MoveList } from "../board/move";
import { Position } from "../board/position";
import { rules } from "../board/variant";
import { pruningMargin } from "./margins";
import { dropMove } from "./ordering";
import { FUTILITY_DEPTH, FUTILITY_MARGIN, LATE_MOVES } from "./parameters";
import { isThreatened } from "./quiescence";

export const NEVER_FUTILE = i32.MAX_VALUE;

/**
 * Returns the number of moves to try before futile ones are skipped. If the static evaluation is far
 * below alpha, that is one. Otherwise late move pruning allows two more moves for each ply of depth.
 */
export function firstFutileMove(position: Position, deficit: i32, depth: i32, beta: i32): i32 {
  if (depth > FUTILITY_DEPTH.value) return NEVER_FUTILE;
  if (deficit >= pruningMargin(FUTILITY_MARGIN.value, depth, position, beta)) return 1;
  return LATE_MOVES.on ? LATE_MOVES.value + 2 * (depth - 1) : NEVER_FUTILE;
}

export function isFutile(position: Position, next: Position): bool {
  const offers = canCapture(next.own, next.enemy, next.kings, next.empty);
  return next.kings === position.kings && !offers && !isThreatened(next);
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
