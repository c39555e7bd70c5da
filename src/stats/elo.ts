import { errorFunction } from "simple-statistics";
import { BOUND_RISK, cellCounts, MIN_UNUSUAL_RESULTS, sampleOf, sum, Z_95 } from "./counts.js";
import type { Bound, Counts, Sample } from "./counts.js";
import { NORMALIZED_SCALE, eloOfScore, isClamped, SCORE_CLAMP } from "./elo-scale.js";
import { bisect, supportForMean } from "./likelihood.js";
import { defineSprt, evaluateSprt, type Sprt, type SprtOptions } from "./sprt.js";
import { scoreAfterStop } from "./stopped-test.js";

/**
 * The first engine's Elo lead, with 95% intervals. A value that is infinite or beyond ±1,200 is
 * `null`. A perfect score therefore gives only a one-sided bound, in `eloLow` or `eloHigh`.
 */
export interface EloEstimate {
  readonly elo: number | null;
  readonly eloLow: number | null;
  readonly eloHigh: number | null;
  /** Normalized Elo: how easy the lead is to detect, whatever the draw rate. */
  readonly nElo: number | null;
  /** The likelihood of superiority, from 0 to 1. */
  readonly los: number | null;
  /** False when nearly all results are the same. In that case, use the likelihood interval. */
  readonly reliable: boolean;
  /** A likelihood-ratio interval, which is valid even if nearly all results are the same. */
  readonly likelihoodLow: number | null;
  readonly likelihoodHigh: number | null;
}

export function normalProbability(deviations: number): number {
  return (1 + Math.sign(deviations) * errorFunction(Math.abs(deviations) / Math.SQRT2)) / 2;
}

/** The range of expected scores that a likelihood-ratio test does not reject at the 5% level. */
function likelihoodInterval(sample: Sample): [number, number] {
  const rejected = (mean: number): boolean => -2 * supportForMean(sample, mean) > Z_95 ** 2;
  const centre = Math.min(Math.max(sample.mean, SCORE_CLAMP), 1 - SCORE_CLAMP);
  return [
    bisect(SCORE_CLAMP, centre, (mean) => mean < sample.mean && rejected(mean)),
    bisect(centre, 1 - SCORE_CLAMP, (mean) => mean < sample.mean || !rejected(mean)),
  ];
}

/** The mean score and its interval, corrected for early stopping if `sprt` has a verdict. */
function scoreEstimate(
  counts: Counts,
  sample: Sample,
  sprt?: SprtOptions | null,
): { score: number; low: number; high: number; los: number; reliable: boolean } {
  const { mean, variance, size } = sample;
  const cells = cellCounts(counts);
  const reliable = sum(cells) - Math.max(...cells) >= MIN_UNUSUAL_RESULTS;
  const test = sprt && { ...defineSprt(sprt), ...evaluateSprt(counts, sprt) };
  const ended = test && test.verdict !== "inconclusive";
  // An SPRT's early stop biases the score. Correcting that needs a reliable variance.
  const stopped = ended && reliable ? scoreAfterStop(sample, test) : undefined;
  const error = Math.sqrt(variance / size);
  const los = stopped ? 1 - stopped.below(0.5) : normalProbability((mean - 0.5) / error);
  const [low, high] =
    ended && !reliable ? likelihoodInterval(sample) : [mean - Z_95 * error, mean + Z_95 * error];
  return {
    score: stopped?.quantile(0.5) ?? mean,
    low: stopped?.quantile(0.025) ?? low,
    high: stopped?.quantile(0.975) ?? high,
    los: Math.min(1, Math.max(0, los)),
    reliable,
  };
}

/**
 * If one side won every game, returns the exact one-sided 95% bound on the first engine's lead. The
 * bound holds at any draw rate, because the probability of a win is at most the expected score.
 */
export function sweepIn(counts: Counts): { bound: Bound; elo: number } | undefined {
  const cells = cellCounts(counts);
  const samples = sum(cells);
  if (samples === 0) return undefined;
  const games = "pentanomial" in counts ? 2 * samples : samples;
  const elo = eloOfScore(BOUND_RISK ** (1 / games));
  if (cells.at(-1) === samples) return { bound: "atLeast", elo };
  return cells[0] === samples ? { bound: "atMost", elo: -elo } : undefined;
}

/** The Elo difference and the interval that is valid for these counts, clamped to the scale. */
export function trustedElo(
  counts: Counts,
  sprt?: Sprt | null,
): { elo: number; low: number; high: number } | undefined {
  const sample = sampleOf(counts);
  if (sample === undefined) return undefined;
  const usual = scoreEstimate(counts, sample, sprt);
  const [low, high] = usual.reliable ? [usual.low, usual.high] : likelihoodInterval(sample);
  return { elo: eloOfScore(usual.score), low: eloOfScore(low), high: eloOfScore(high) };
}

/**
 * Converts a score to Elo. A value beyond ±1,200 gives `null`, with two exceptions that remain true
 * when clamped: a lower bound above +1,200 gives +1,200, and an upper bound below -1,200 gives
 * -1,200.
 */
function eloOrNull(score: number, bound?: Bound): number | null {
  const elo = eloOfScore(score);
  return isClamped(elo) && bound !== (elo > 0 ? "atLeast" : "atMost") ? null : elo;
}

/**
 * Estimates the Elo difference, or returns `null` if there are no games. If the counts have reached
 * a bound of `sprt`, the estimate is corrected for the bias of stopping there.
 */
export function estimateElo(counts: Counts, sprt?: SprtOptions | null): EloEstimate | null {
  const sample = sampleOf(counts);
  if (sample === undefined) return null;

  const { score, low, high, los, reliable } = scoreEstimate(counts, sample, sprt);
  const [likelyLow, likelyHigh] = likelihoodInterval(sample);
  const sweep = sweepIn(counts);
  if (sweep !== undefined) {
    const eloLow = sweep.bound === "atLeast" ? Math.min(eloOfScore(likelyLow), sweep.elo) : null;
    const eloHigh = sweep.bound === "atMost" ? Math.max(eloOfScore(likelyHigh), sweep.elo) : null;
    const bounds = { eloLow, eloHigh, likelihoodLow: eloLow, likelihoodHigh: eloHigh };
    return { ...NO_ESTIMATE, ...bounds, reliable };
  }

  // A lead with zero variance is infinite in normalized Elo.
  const { cells, gamesEach, variance } = sample;
  const seen = cells.filter(({ count }) => count >= 1);
  const infinite = seen.length === 1 && seen[0]?.score !== 0.5;
  return {
    elo: eloOrNull(score),
    eloLow: eloOrNull(low, "atLeast"),
    eloHigh: eloOrNull(high, "atMost"),
    nElo: infinite ? null : (NORMALIZED_SCALE * (score - 0.5)) / Math.sqrt(gamesEach * variance),
    los,
    reliable,
    likelihoodLow: eloOrNull(likelyLow, "atLeast"),
    likelihoodHigh: eloOrNull(likelyHigh, "atMost"),
  };
}

export type EloFields = { readonly [Field in keyof EloEstimate]: EloEstimate[Field] | null };

const NO_ESTIMATE: EloFields = {
  elo: null,
  eloLow: null,
  eloHigh: null,
  nElo: null,
  los: null,
  reliable: null,
  likelihoodLow: null,
  likelihoodHigh: null,
};

/** Like `estimateElo`, but with no games it returns an object whose fields are all `null`. */
export function eloFields(counts: Counts, sprt?: Sprt | null): EloFields {
  return estimateElo(counts, sprt) ?? NO_ESTIMATE;
}

/** Returns the 95% interval that is valid for this estimate. A missing end becomes ±1,200. */
export function trustedInterval(estimate: EloFields): { low: number; high: number } | undefined {
  const { reliable, eloLow, eloHigh, likelihoodLow, likelihoodHigh } = estimate;
  if (reliable === null) return undefined;
  const [low, high] = reliable ? [eloLow, eloHigh] : [likelihoodLow, likelihoodHigh];
  return { low: low ?? eloOfScore(0), high: high ?? eloOfScore(1) };
}
