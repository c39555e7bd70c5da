// Looking a position up in the endgame tables, which the host holds. An entry is 0 for a draw, and
// otherwise the plies until a side has no move, plus one. An odd number of plies is a win.

import { count } from "./board";
import { indexOf, materialOf } from "./endgame-index";
import { tableEntry } from "./host";
import { Position } from "./position";
import { rules } from "./variant";

export const DRAWN = 0;
export const LOST_NOW = 1;
export const UNLISTED = -1;

export function isWon(entry: i32): bool {
  return entry > 0 && (entry & 1) === 0;
}

export function lookUp(position: Position): i32 {
  if (position.own === 0) return LOST_NOW;
  const material = materialOf(position);
  return tableEntry(
    material,
    indexOf(position.own, position.enemy, position.kings, position.turn, material),
  );
}

export function isListed(position: Position, mostPieces: i32): bool {
  return (
    count(position.own | position.enemy) <= mostPieces && rules.hasTables && position.enemy !== 0
  );
}

/**
 * The tables know no draw rules. But no win takes longer than a fresh 5- or 16-move limit allows its
 * material, as a test confirms, so only a limit that is already running can spoil one.
 */
export function lookUpInGame(position: Position): i32 {
  const entry = lookUp(position);
  return entry - 1 > position.endingPlies ? DRAWN : entry;
}
