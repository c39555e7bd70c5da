// Engines value a man differently. These functions convert their scores to hundredths of a man.

import { pliesToEnd } from "../engines/engine.js";
import type { Variant } from "../rules/variant.js";

export const MAN = 100;

/** Converted scores stay below the range that announces a forced win. */
const MAX_SCORE = 80 * MAN;
/** A score in the range of forced wins is treated as an ordinary score if it converts to less than this. */
const MIN_FORCED_WIN = 3 * MAN;

/** The median absolute value of the scores, or `null` if there are none or the median is 0. */
export function typicalScore(scores: readonly number[]): number | null {
  return Float64Array.from(scores, Math.abs).toSorted()[scores.length >> 1] || null;
}

/** In losing draughts, an extra man matters about a quarter as much as in the other variants. */
const LOSING_FACTOR = 4;

/** An engine's score for a man, given its typical score when one side has a man more. */
export function manScoreFrom(typical: number, variant: Variant): number {
  return variant === "losing" ? LOSING_FACTOR * typical : typical;
}

/** Converts a score from a scale where a man is `manScore`. A forced win or loss is unchanged. */
export function inHundredths(score: number, manScore: number): number {
  const converted = (MAN * score) / manScore;
  if (Math.abs(converted) >= MIN_FORCED_WIN && pliesToEnd(score) !== undefined) return score;
  return Math.min(Math.max(converted, -MAX_SCORE), MAX_SCORE);
}
