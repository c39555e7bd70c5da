// Warnings for the settings that have no effect on a job that trains an engine.

import type { ResolvedEngine } from "../engines/definitions/resolve.js";
import { isBuiltin } from "../engines/player.js";
import { flagName } from "../input/flag.js";
import type { ValuesOf } from "../input/setting.js";
import type { GivenSettings } from "../run/run-options.js";
import { unusedSettings } from "../run/ignored-settings.js";
import { NETWORK_DEFAULTS } from "../tuning/network/fit-network.js";
import { FIT_DEFAULTS } from "../tuning/fit.js";
import { FIT_SETTINGS } from "../tuning/texel.js";

export function unusedInFit(
  settings: ValuesOf<typeof FIT_SETTINGS>,
  { file, player: { name, definition } }: ResolvedEngine,
): string[] {
  const unused = (keys: readonly string[], when: string): string[] =>
    keys
      .filter((key) => Reflect.get(settings, key) !== undefined)
      .map((key) => `--${flagName(key)} has no effect ${when}`);
  if (!isBuiltin(file))
    return unused(Object.keys(FIT_SETTINGS), `on ${file.name}, which has its own trainer`);
  const { evaluation } = definition.options;
  const defaults = evaluation === "neural" ? NETWORK_DEFAULTS : FIT_DEFAULTS;
  const { scoreShare = defaults.scoreShare } = settings;
  return [
    evaluation === "pattern" ? [] : unused(["l2"], `on ${name}, which has no pattern weights`),
    evaluation === "neural" ? [] : unused(["grain"], `on ${name}, which has no network`),
    scoreShare > 0 ? [] : unused(["lambda"], "with a --score-share of 0"),
  ].flat();
}

/** `concurrency` gets no warning, because the fit uses it even when workers play the games. */
export function unusedInGames(given: GivenSettings, engine: ResolvedEngine): string[] {
  return unusedSettings({ ...given, concurrency: undefined }, [engine]);
}
