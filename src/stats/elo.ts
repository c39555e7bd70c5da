import { errorFunction } from "simple-statistics";
import { BOUND_RISK, cellCounts, FEWEST_UNUSUAL, sampleOf, sumOver, Z_95 } from "./counts.js";
import type { Bound, Counts, Sample } from "./counts.js";
import { NORMALIZED_SCALE, eloOfScore, isClamped, SCORE_CLAMP } from "./elo-scale.js";
import { bisect, supportForMean } from "./likelihood.js";
import { defineSprt, evaluateSprt, type Sprt, type SprtOptions } from "./sprt.js";
import { scoreAfterStop } from "./stopped-test.js";

/**
 * The first engine's lead. Intervals are 95% intervals. A figure that is infinite, or beyond the
 * scale's end at ±1,200, is `null`. So a perfect score has only its bound, in `eloLow` or `eloHigh`.
 */
export interface EloEstimate {
  readonly elo: number | null;
  readonly eloLow: number | null;
  readonly eloHigh: number | null;
  /** Normalized Elo: how easy the lead is to detect, whatever the draw rate. */
  readonly nElo: number | null;
  /** The likelihood of superiority, from 0 to 1. */
  readonly los: number | null;
  /** False when nearly all results are alike. The likelihood interval is then the one to use. */
  readonly reliable: boolean;
  /** A likelihood-ratio interval, which is valid even if nearly all results are the same. */
  readonly likelihoodLow: number | null;
  readonly likelihoodHigh: number | null;
}

export function normalProbability(deviations: number): number {
  return (1 + Math.sign(deviations) * errorFunction(Math.abs(deviations) / Math.SQRT2)) / 2;
}

/** The expected scores that the sample does not reject at the 5% level. */
function likelihoodInterval(sample: Sample): [number, number] {
  const rejected = (mean: number): boolean => -2 * supportForMean(sample, mean) > Z_95 ** 2;
  const centre = Math.min(Math.max(sample.mean, SCORE_CLAMP), 1 - SCORE_CLAMP);
  return [
    bisect(SCORE_CLAMP, centre, (mean) => mean < sample.mean && rejected(mean)),
    bisect(centre, 1 - SCORE_CLAMP, (mean) => mean < sample.mean || !rejected(mean)),
  ];
}

/** The mean score with its interval, corrected for the stop if the counts have ended `sprt`. */
function scoreEstimate(
  counts: Counts,
  sample: Sample,
  sprt?: SprtOptions | null,
): { score: number; low: number; high: number; los: number; reliable: boolean } {
  const { mean, variance, size } = sample;
  const cells = cellCounts(counts);
  const reliable = sumOver(cells, (count) => count) - Math.max(...cells) >= FEWEST_UNUSUAL;
  const test = sprt && { ...defineSprt(sprt), ...evaluateSprt(counts, sprt) };
  const ended = test && test.verdict !== "inconclusive";
  // The correction rests on the variance, which too few unusual results do not give.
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
 * If one side won every game, which way that bounds the first engine's lead, and the exact 95%
 * bound. It holds at any draw rate, since the chance of a win is at most the expected score.
 */
export function sweepIn(counts: Counts): { bound: Bound; elo: number } | undefined {
  const cells = cellCounts(counts);
  const samples = sumOver(cells, (count) => count);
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

/** The Elo of a score. Past an end of the scale it is `null`, unless the end still bounds the lead. */
function eloOrNull(score: number, bound?: Bound): number | null {
  const elo = eloOfScore(score);
  return isClamped(elo) && bound !== (elo > 0 ? "atLeast" : "atMost") ? null : elo;
}

/**
 * `null` if nothing has been counted. With `sprt`, counts that have reached a bound of that test are
 * taken to have stopped it, and the estimate is corrected for the stop.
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

  // A lead with no spread at all is infinite in normalized Elo.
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

/** An estimate as reports hold it, with `null` in each field if there is none. */
export function eloFields(counts: Counts, sprt?: Sprt | null): EloFields {
  return estimateElo(counts, sprt) ?? NO_ESTIMATE;
}

/** The interval that can be trusted for these counts. An open end is at the end of the scale. */
export function trustedInterval(estimate: EloFields): { low: number; high: number } | undefined {
  const { reliable, eloLow, eloHigh, likelihoodLow, likelihoodHigh } = estimate;
  if (reliable === null) return undefined;
  const [low, high] = reliable ? [eloLow, eloHigh] : [likelihoodLow, likelihoodHigh];
  return { low: low ?? eloOfScore(0), high: high ?? eloOfScore(1) };
}
