import { errorFunction } from "simple-statistics";
import { BOUND_RISK, cellCounts, FEWEST_UNUSUAL, sampleOf, sumOver, Z_95 } from "./counts.js";
import type { Bound, Counts, Sample } from "./counts.js";
import { NORMALIZED_SCALE, eloOfScore, SCORE_CLAMP } from "./elo-scale.js";
import { bisect, supportForMean } from "./likelihood.js";

/** The first engine's lead. Intervals are 95% intervals. */
export interface EloEstimate {
  readonly elo: number;
  readonly eloLow: number;
  readonly eloHigh: number;
  /** Normalized Elo: how easy the lead is to detect, whatever the draw rate. */
  readonly nElo: number;
  /** The likelihood of superiority, from 0 to 1. */
  readonly los: number;
  /** False when nearly all results are alike. `eloLow`, `eloHigh`, `nElo` and `los` then mislead. */
  readonly reliable: boolean;
  /** A likelihood-ratio interval, which is valid even if nearly all results are the same. */
  readonly likelihoodLow: number;
  readonly likelihoodHigh: number;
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

function usualEstimate(
  counts: Counts,
  { mean, variance, size }: Sample,
): Pick<EloEstimate, "elo" | "eloLow" | "eloHigh" | "reliable"> {
  const margin = Z_95 * Math.sqrt(variance / size);
  const cells = cellCounts(counts);
  const reliable = sumOver(cells, (count) => count) - Math.max(...cells) >= FEWEST_UNUSUAL;
  return {
    elo: eloOfScore(mean),
    eloLow: eloOfScore(mean - margin),
    eloHigh: eloOfScore(mean + margin),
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

/** The Elo difference and the interval that is valid for these counts. The other is not computed. */
export function trustedElo(counts: Counts): { elo: number; low: number; high: number } | undefined {
  const sample = sampleOf(counts);
  if (sample === undefined) return undefined;
  const { elo, eloLow, eloHigh, reliable } = usualEstimate(counts, sample);
  const [low = eloLow, high = eloHigh] = reliable ? [] : likelihoodInterval(sample).map(eloOfScore);
  return { elo, low, high };
}

/** `null` if nothing has been counted. */
export function estimateElo(counts: Counts): EloEstimate | null {
  const sample = sampleOf(counts);
  if (sample === undefined) return null;

  const { mean, variance, size, gamesEach } = sample;
  const error = Math.sqrt(variance / size);
  const [low, high] = likelihoodInterval(sample);
  return {
    ...usualEstimate(counts, sample),
    nElo: (NORMALIZED_SCALE * (mean - 0.5)) / Math.sqrt(gamesEach * variance),
    los: Math.min(1, Math.max(0, normalProbability((mean - 0.5) / error))),
    likelihoodLow: eloOfScore(low),
    likelihoodHigh: eloOfScore(high),
  };
}

export type EloFields = { readonly [Field in keyof EloEstimate]: EloEstimate[Field] | null };

/** An estimate as reports hold it, with `null` in each field if there is none. */
export function eloFields(counts: Counts): EloFields {
  return (
    estimateElo(counts) ?? {
      elo: null,
      eloLow: null,
      eloHigh: null,
      nElo: null,
      los: null,
      reliable: null,
      likelihoodLow: null,
      likelihoodHigh: null,
    }
  );
}

/** The interval that can be trusted for these counts. */
export function trustedInterval(estimate: EloFields): { low: number; high: number } | undefined {
  const { reliable, eloLow, eloHigh, likelihoodLow, likelihoodHigh } = estimate;
  const [low, high] = reliable === true ? [eloLow, eloHigh] : [likelihoodLow, likelihoodHigh];
  return low === null || high === null ? undefined : { low, high };
}
