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

/** The tables allow for the 5- and 16-move limits that are still to begin, but not for one that is running. */
export function lookUpInGame(position: Position): i32 {
  const entry = lookUp(position);
  return entry - 1 > position.endingPlies ? DRAWN : entry;
}
