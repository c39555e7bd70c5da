// Predicts the length of an SPRT in normalized Elo before any game is played. The LLR is
// approximately a Brownian motion, whose variance per game depends only on the bounds.

import { NORMALIZED_SCALE } from "./elo-scale.js";
import type { Sprt } from "./sprt.js";

/** The expected games if the true Elo is `elo1`, or midway between the bounds (the worst case). */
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
