// Futility pruning may skip a quiet move that does not promote and gives neither side a capture.
// Both tests below assume that neither side can capture before the move.

import { bit, crowningRow, DOWN_LEFT, DOWN_RIGHT, neighbours } from "../board/bitboard";
import { canCapture } from "../board/jumps";
import { MoveList } from "../board/move";
import { Position } from "../board/position";
import { rules } from "../board/variant";
import { dropMove } from "./ordering";
import { isThreatened } from "./quiescence";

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
