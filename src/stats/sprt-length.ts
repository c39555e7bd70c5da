// How long an SPRT in normalized Elo takes, known before its first game. The LLR is close to a Brownian
// motion, whose variance for each game follows from the bounds alone.

import { NORMALIZED_SCALE } from "./elo-scale.js";
import type { Sprt } from "./sprt.js";

/** The mean number of games if the truth lies at `elo1`, and if it lies midway, where it is greatest. */
export function sprtLength({
  elo0,
  elo1,
  alpha = 0.05,
  beta = 0.05,
}: Pick<Sprt, "elo0" | "elo1"> & Partial<Sprt>): { atBound: number; midway: number } {
  const variance = ((elo1 - elo0) / NORMALIZED_SCALE) ** 2;
  const lower = Math.log(beta / (1 - alpha));
  const upper = Math.log((1 - beta) / alpha);
  return {
    atBound: ((1 - beta) * upper + beta * lower) / (variance / 2),
    midway: (-lower * upper) / variance,
  };
}
