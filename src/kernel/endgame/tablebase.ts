// Probes the endgame tablebases, which the calling JavaScript code holds. An entry is 0 for a draw.
// Otherwise it is n + 1, where n is the number of plies until a side has no move. If n is odd, the
// side to move wins.

import { count } from "../board/bitboard";
import { Position } from "../board/position";
import { rules } from "../board/variant";
import { tableEntry } from "../host";
import { indexOf, materialOf } from "./tablebase-index";

export const DRAWN = 0;
export const LOST_NOW = 1;
export const NOT_IN_TABLEBASE = -1;

export function isWon(entry: i32): bool {
  return entry > 0 && (entry & 1) === 0;
}

export function probeTablebase(position: Position): i32 {
  if (position.own === 0) return LOST_NOW;
  const material = materialOf(position);
  return tableEntry(
    material,
    indexOf(position.own, position.enemy, position.kings, position.turn, material),
  );
}

export function isInTablebase(position: Position, mostPieces: i32): bool {
  return (
    count(position.own | position.enemy) <= mostPieces && rules.hasTables && position.enemy !== 0
  );
}

/**
 * The tablebases ignore the draw rules, so this returns a draw if a win needs more plies than the
 * 5- or 16-move rule has left. Only the current countdown is checked. A test confirms that a
 * countdown that starts later in the winning line always allows enough plies for the win.
 */
export function probeWithDrawRules(position: Position): i32 {
  const entry = probeTablebase(position);
  return entry - 1 > position.endingPlies ? DRAWN : entry;
}
