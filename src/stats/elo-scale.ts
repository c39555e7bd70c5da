/** Scores are kept this far from 0 and 1, where Elo is infinite. */
export const SCORE_CLAMP = 0.001;

/** Converts a lead, in standard deviations of one game, to normalized Elo. */
export const NORMALIZED_SCALE = 800 / Math.LN10;

export function scoreOfElo(elo: number): number {
  return 1 / (1 + 10 ** (-elo / 400));
}

export function eloOfScore(score: number): number {
  const clamped = Math.min(Math.max(score, SCORE_CLAMP), 1 - SCORE_CLAMP);
  return 400 * Math.log10(clamped / (1 - clamped));
}

/** Whether an Elo value was clamped to about ±1,200, and so is not a real measurement. */
export function isClamped(elo: number): boolean {
  return Math.abs(elo) > eloOfScore(1) - 1e-6;
}
