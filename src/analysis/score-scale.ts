// Engines value a man differently. These functions measure an engine's score for a man, and convert
// its scores to hundredths of a man.

import { pliesToEnd } from "../engines/engine.js";
import { parseFen } from "../notation/fen.js";
import { Game } from "../rules/game.js";
import type { ScoredLine } from "../rules/kernel.js";
import type { Variant } from "../rules/variant.js";

/** Searches the last position of a game. `score` means nothing if `scored` is false. */
export type ScoringSearch = (game: Game) => Promise<ScoredLine & { readonly scored: boolean }>;

export const MAN = 100;

/** Converted scores are capped at this, so that they never look like a forced win. */
const MAX_SCORE = 80 * MAN;
/**
 * An engine with a large score scale can give an ordinary score that looks like a forced win. So a
 * score counts as a forced win only if it is at least this large after conversion.
 */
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

/** The starting position with one man removed. */
const ONE_MAN_APART = [
  "W:W31-50:B1-7,9-20",
  "W:W31-42,44-50:B1-20",
  "W:W31-50:B1-11,13-20",
  "W:W31-38,40-50:B1-20",
  "W:W31-50:B1-17,19,20",
];

/** Returns the value of one man on the engine's scale, or 100 if the engine gives no scores. */
async function measureManScore(variant: Variant, search: ScoringSearch): Promise<number> {
  const results = await Promise.all(
    ONE_MAN_APART.map((fen) => search(new Game(parseFen(fen, variant)))),
  );
  const typical = typicalScore(results.filter(({ scored }) => scored).map(({ score }) => score));
  return typical === null ? MAN : manScoreFrom(typical, variant);
}

/** Converts a score from a scale where a man is `manScore`. A forced win or loss is unchanged. */
export function inHundredths(score: number, manScore: number): number {
  const converted = (MAN * score) / manScore;
  if (Math.abs(converted) >= MIN_FORCED_WIN && pliesToEnd(score) !== undefined) return score;
  return Math.min(Math.max(converted, -MAX_SCORE), MAX_SCORE);
}

/**
 * Returns a search whose scores are in hundredths of a man. The engine's scale is measured at its
 * first score in each variant. Searches by the same engine and limit may share `manScores`.
 */
export function scaledSearch(
  search: ScoringSearch,
  manScores = new Map<Variant, Promise<number>>(),
): ScoringSearch {
  return async (game) => {
    const found = await search(game);
    if (!found.scored) return found;
    const { variant } = game.start;
    const manScore = manScores.get(variant) ?? measureManScore(variant, search);
    manScores.set(variant, manScore);
    return { ...found, score: inHundredths(found.score, await manScore) };
  };
}
