// Scores are in hundredths of a man, from the view of the side to move.

import { rules } from "../board/variant";

/** A win in n plies scores `WIN - n`. */
export const WIN = 10000;
const LONGEST_WIN = 1000;
export const UNBOUNDED = WIN + 1;
export const MAX_EVALUATION = 8000;

export function isDecisive(score: i32): bool {
  return abs(score) >= WIN - LONGEST_WIN;
}

/** The score of a side that has no legal move, `ply` plies from the root. */
export function scoreWithoutMove(ply: i32): i32 {
  return rules.inverted ? WIN - ply : ply - WIN;
}
