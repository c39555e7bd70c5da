// The settings of an SPSA tuning.

import type { Limit } from "../engines/limit.js";
import type { Player } from "../engines/player.js";
import { screenLimit } from "../game/screen-limit.js";
import { wholeNumber } from "../input/values.js";
import { pairsFrom, refuseScreen, settingsFrom, type GivenSettings } from "../run/run-options.js";
import { sprtFrom } from "../stats/sprt-settings.js";
import type { Sprt } from "../stats/sprt.js";
import { InputError, quoted } from "../system/errors.js";
import { VERIFY_BOUNDS } from "./verify.js";

export const SPSA_DEFAULTS = { pairs: 10_000, stepPairs: 16 } as const;

export const STEP_PAIRS = wholeNumber(1, 100_000).default(SPSA_DEFAULTS.stepPairs);

export interface SpsaRunSettings {
  /** The settings of the tuning's own run. */
  readonly given: GivenSettings & { readonly pairs: number };
  /** The test of the match that verifies the result, if there is one. */
  readonly verify: Sprt | null;
  /** The limit that the user gave, if the tuning plays quick games. */
  readonly wholeLimit?: Limit;
}

/** Splits the settings into those for the tuning, and those for the match that verifies it. */
export function spsaRunSettings(
  { sprt, model, alpha, beta, games, pairs, ...conditions }: GivenSettings,
  { verify: verifies, quick }: { readonly verify: boolean; readonly quick?: boolean },
): SpsaRunSettings {
  refuseScreen(conditions, "a tuning");
  const given = { ...conditions, pairs: pairsFrom({ pairs, games }) ?? SPSA_DEFAULTS.pairs };
  const verify = verifies ? sprtFrom({ sprt: sprt ?? VERIFY_BOUNDS, model, alpha, beta }) : null;
  if (quick !== true) return { given, verify };

  const { limit: wholeLimit } = settingsFrom("spsa", given);
  const { depth, nodes, moveMs, timeControl: tc } = screenLimit(wholeLimit, wholeLimit);
  const movetime = moveMs === undefined ? undefined : moveMs / 1000;
  return { given: { ...given, depth, nodes, movetime, tc }, verify, wholeLimit };
}

/** Quick games shrink the run's limit, so they need an engine that plays at exactly that limit. */
export function refuseOwnLimit({ name, definition: { limit, odds } }: Player): void {
  if (limit === null && odds === undefined) return;
  const own = odds === undefined ? "a limit" : "odds";
  throw new InputError(
    `engine ${quoted(name)} has ${own} of its own, but quick games need the run's limit; give the limit to the run`,
  );
}
