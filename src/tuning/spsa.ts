// The settings of an SPSA tuning.

import { wholeNumber } from "../input/values.js";
import { pairsFrom, refuseScreen, type GivenSettings } from "../run/run-options.js";
import { sprtFrom } from "../stats/sprt-settings.js";
import type { Sprt } from "../stats/sprt.js";
import { VERIFY_BOUNDS } from "./verify.js";

export const SPSA_DEFAULTS = { pairs: 10_000, stepPairs: 16 } as const;

export const STEP_PAIRS = wholeNumber(1, 100_000).default(SPSA_DEFAULTS.stepPairs);

/**
 * Splits the settings into those for the tuning, and those for the match that verifies it. The
 * second part is `null` unless `verifies` is true.
 */
export function spsaRunSettings(
  { sprt, model, alpha, beta, games, pairs, ...conditions }: GivenSettings,
  verifies: boolean,
): { given: GivenSettings & { pairs: number }; verify: Sprt | null } {
  refuseScreen(conditions, "a tuning");
  return {
    given: { ...conditions, pairs: pairsFrom({ pairs, games }) ?? SPSA_DEFAULTS.pairs },
    verify: verifies ? sprtFrom({ sprt: sprt ?? VERIFY_BOUNDS, model, alpha, beta }) : null,
  };
}
