// The generalized sequential probability ratio test (GSPRT), using exact likelihoods. The usual
// normal approximation divides by the observed variance, so a series of draws could end the test
// without any evidence.

import { unknownName } from "../input/suggestions.js";
import { InputError } from "../system/errors.js";
import { sampleOf, type Counts, type Sample } from "./counts.js";
import { NORMALIZED_SCALE, scoreOfElo } from "./elo-scale.js";
import { supportForLead, supportForMean } from "./likelihood.js";

export const MODELS = ["normalized", "logistic"] as const;

export type Model = (typeof MODELS)[number];

export type Verdict = "H0" | "H1" | "inconclusive";

/** H0 says that the first engine leads by `elo0`, and H1 that it leads by `elo1`. */
export interface SprtOptions {
  readonly elo0: number;
  readonly elo1: number;
  /** Whether the bounds are in normalized Elo, the default, or in ordinary Elo. */
  readonly model?: Model;
  /** The chance of accepting H1 when H0 is true; 0.05 by default. */
  readonly alpha?: number;
  /** The chance of accepting H0 when H1 is true; 0.05 by default. */
  readonly beta?: number;
}

export type Sprt = Required<SprtOptions>;

export interface SprtState {
  /** The log-likelihood ratio. The test ends when it reaches `lower` or `upper`. */
  readonly llr: number;
  readonly lower: number;
  readonly upper: number;
  readonly verdict: Verdict;
}

/** The largest bounds. The normalized model is verified up to 100, and Elo is capped near 1,200. */
const MAX_BOUND: Record<Model, number> = { normalized: 100, logistic: 1000 };

/** The default of both `alpha` and `beta`. */
const ERROR_RATE = 0.05;

/** Fills in the defaults, and refuses a test that cannot be run. */
export function defineSprt(options: SprtOptions): Sprt {
  const { elo0, elo1, model = "normalized", alpha = ERROR_RATE, beta = ERROR_RATE } = options;
  if (!MODELS.includes(model)) throw new InputError(unknownName("model", model, MODELS));
  if (!(elo0 < elo1)) {
    throw new InputError(`the first SPRT bound must be below the second, not ${elo0},${elo1}`);
  }
  if (Math.max(-elo0, elo1) > MAX_BOUND[model]) {
    const advice = model === "normalized" ? "; for wider ones use the logistic model" : "";
    throw new InputError(
      `${model} SPRT bounds must lie within ±${MAX_BOUND[model]}, not ${elo0},${elo1}${advice}`,
    );
  }
  if (!(alpha > 0 && beta > 0 && alpha + beta < 1)) {
    throw new InputError(
      `alpha and beta must be above 0 and add up to less than 1, not ${alpha} and ${beta}`,
    );
  }
  return { elo0, elo1, model, alpha, beta };
}

/** Wald's bounds: the test accepts H0 when the LLR reaches `lower`, and H1 when it reaches `upper`. */
function llrBounds(alpha: number, beta: number): Pick<SprtState, "lower" | "upper"> {
  return { lower: Math.log(beta / (1 - alpha)), upper: Math.log((1 - beta) / alpha) };
}

function support(sample: Sample, model: Model, elo: number): number {
  return model === "logistic"
    ? supportForMean(sample, scoreOfElo(elo))
    : supportForLead(sample, (elo * Math.sqrt(sample.gamesEach)) / NORMALIZED_SCALE);
}

/**
 * Returns the state of a test for these counts. To keep the error rates valid, call it after each
 * pair, in an order that was fixed before play, and accept the first verdict.
 */
export function evaluateSprt(counts: Counts, options: SprtOptions): SprtState {
  const { elo0, elo1, model, alpha, beta } = defineSprt(options);
  const sample = sampleOf(counts);
  const llr =
    sample === undefined ? 0 : support(sample, model, elo1) - support(sample, model, elo0);
  if (!Number.isFinite(llr)) throw new RangeError(`no LLR for ${JSON.stringify(counts)}`);

  const { lower, upper } = llrBounds(alpha, beta);
  if (llr >= upper) return { llr, lower, upper, verdict: "H1" };
  return { llr, lower, upper, verdict: llr <= lower ? "H0" : "inconclusive" };
}

/** The expected number of pairs until a verdict, if the LLR keeps its average trend. */
export function expectedPairsLeft(counts: Counts, sprt: Sprt): number {
  const sample = sampleOf(counts);
  const { llr, lower, upper, verdict } = evaluateSprt(counts, sprt);
  if (verdict !== "inconclusive") return 0;
  if (sample === undefined) return Infinity;

  // The LLR is close to a Brownian motion, with this drift and variance for each pair.
  const drift = llr / sample.size;
  const variance =
    sprt.model === "normalized"
      ? sample.gamesEach * ((sprt.elo1 - sprt.elo0) / NORMALIZED_SCALE) ** 2
      : (scoreOfElo(sprt.elo1) - scoreOfElo(sprt.elo0)) ** 2 /
        Math.max(sample.variance, 0.25 / sample.size);
  const [toward, away] = drift > 0 ? [upper - llr, llr - lower] : [llr - lower, upper - llr];
  const pull = (2 * Math.abs(drift)) / variance;
  if (pull < 1e-6) return (toward * away) / variance;
  const arrives = Math.expm1(-pull * away) / Math.expm1(-pull * (toward + away));
  return (arrives * toward - (1 - arrives) * away) / Math.abs(drift);
}

/**
 * Predicts the games of a test in normalized Elo, if the true Elo is `elo1`, or midway between the
 * bounds (the worst case). The LLR is close to a Brownian motion, whose variance per game depends
 * only on the bounds.
 */
export function sprtLength({
  elo0,
  elo1,
  alpha = ERROR_RATE,
  beta = ERROR_RATE,
}: Pick<Sprt, "elo0" | "elo1"> & Partial<Sprt>): { atBound: number; midway: number } {
  const variance = ((elo1 - elo0) / NORMALIZED_SCALE) ** 2;
  const { lower, upper } = llrBounds(alpha, beta);
  return {
    atBound: ((1 - beta) * upper + beta * lower) / (variance / 2),
    midway: (-lower * upper) / variance,
  };
}
