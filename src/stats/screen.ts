// The test of a screen, which drops a change that is unlikely to pass its SPRT. It is an SPRT too,
// on quick games and with looser error rates. It cannot cause a false pass, because a change that
// it lets through must still pass its own test. Stored runs resume and are reported with these
// constants, so a new value needs a new stored setting.

import type { Sprt } from "./sprt.js";

/** A gain is often smaller in quick games, so the screen asks only for this share of it. */
const VISIBLE_GAIN = 0.8;

/** The probabilities of letting a change through at H0, and of dropping it at H1. */
const ALPHA = 0.15;
const BETA = 0.1;

function inQuickGames(elo: number): number {
  return elo > 0 ? VISIBLE_GAIN * elo : elo;
}

export function screenTestOf({ elo0, elo1, model }: Sprt): Sprt {
  return { elo0: inQuickGames(elo0), elo1: inQuickGames(elo1), model, alpha: ALPHA, beta: BETA };
}
