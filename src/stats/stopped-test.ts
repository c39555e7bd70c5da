// Estimates the mean score after an SPRT. A test tends to stop after a lucky streak, so the plain
// mean is biased towards the verdict. The correction ranks the ways in which a test can end (quick
// pass, slow pass, slow failure, quick failure), and computes the probability of an outcome at
// least as good as the observed one.

import { errorFunction } from "simple-statistics";
import type { Sample } from "./counts.js";
import { NORMALIZED_SCALE, scoreOfElo } from "./elo-scale.js";
import { bisect } from "./likelihood.js";
import type { Sprt, SprtState } from "./sprt.js";

/** The confidence distribution of the true mean score. `quantile` is the inverse of `below`. */
export interface ScoreDistribution {
  below(score: number): number;
  quantile(chance: number): number;
}

/** The minimum distance to an SPRT bound, in standard errors. No real test gets closer. */
const MIN_DISTANCE = 0.01;

/** The logarithm of the normal distribution function. It stays accurate for very negative `x`. */
function logNormal(x: number): number {
  if (x > -5) return Math.log((1 + errorFunction(x / Math.SQRT2)) / 2);
  return -(x * x) / 2 + Math.log((1 - x ** -2 + 3 * x ** -4) / (-x * Math.sqrt(2 * Math.PI)));
}

/**
 * The probability that a Brownian motion of unit variance reaches `ahead` by time 1, without first
 * reaching `-behind`. The method of images turns this into a sum of problems with one bound each.
 */
function chanceOfReaching(ahead: number, behind: number, drift: number): number {
  const passage = (distance: number): number =>
    Math.exp(drift * (ahead - distance) + logNormal(drift - distance)) +
    Math.exp(drift * (ahead + distance) + logNormal(-drift - distance));
  let chance = 0;
  // Images more than eight standard errors farther away are negligible.
  for (let shift = 0; shift < 8; shift += 2 * (ahead + behind))
    chance += passage(ahead + shift) - passage(ahead + 2 * behind + shift);
  return chance;
}

/**
 * Corrects the score of a test that has reached a bound. The points gained above the midpoint of
 * the hypotheses are modelled as a Brownian motion that ended exactly on the bound. The correction
 * becomes small for a lead far outside the bounds, where stopping hardly biases the mean.
 */
export function scoreAfterStop(
  { mean, variance, size, gamesEach }: Sample,
  { elo0, elo1, model, lower, upper, verdict }: Sprt & SprtState,
): ScoreDistribution | undefined {
  const scoreAt = (elo: number): number =>
    model === "logistic"
      ? scoreOfElo(elo)
      : 0.5 + (elo * Math.sqrt(gamesEach * variance)) / NORMALIZED_SCALE;
  const midway = (scoreAt(elo0) + scoreAt(elo1)) / 2;
  // Distances are in standard errors, towards the bound that was reached.
  const passed = verdict === "H1";
  const unit = (passed ? 1 : -1) * Math.sqrt(variance / size);
  const ahead = (mean - midway) / unit;
  const behind = -ahead * (passed ? lower / upper : upper / lower);
  const nearest = Math.min(ahead, behind);
  if (nearest < MIN_DISTANCE) return undefined;

  const below = (score: number): number => {
    const chance = chanceOfReaching(ahead, behind, (score - midway) / unit);
    return passed ? chance : 1 - chance;
  };
  const reach = Math.abs(unit) * (5 + 5 / nearest);
  return {
    below,
    quantile: (chance) => bisect(mean - reach, mean + reach, (score) => below(score) < chance),
  };
}
