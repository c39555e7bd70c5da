// Finds the settings that have no effect, given a run's engines and its other settings.

import { isTimed, limitFrom } from "../engines/limit.js";
import { isBuiltin, type Player } from "../engines/player.js";
import { flagName } from "../input/flag.js";
import type { NoEffect } from "../input/run-setting.js";
import type { RunChoices } from "./run-options.js";
import { ALL_SETTINGS } from "./run-settings.js";

export const ON_WORKERS = "with --queue; give it to the workers";

/** Returns a warning for each setting that was given but has no effect. */
export function unusedChoices(
  choices: RunChoices,
  field: readonly { readonly player: Player }[],
): string[] {
  const definitions = field.map(({ player }) => player.definition);
  const limits = definitions.map(({ limit }) => limit ?? limitFrom(choices) ?? {});
  const queued = choices.queue !== undefined;
  const applies: Record<NoEffect, boolean> = {
    "when every engine has a limit of its own": definitions.every(({ limit }) => limit !== null),
    "without --tc or --movetime": !limits.some(isTimed),
    "with --tc or --movetime": limits.every(isTimed),
    "without --book": choices.book === undefined,
    [ON_WORKERS]: queued,
    "on built-in engines": !queued && definitions.every(isBuiltin),
  };
  const given = new Map(Object.entries(choices));
  return Object.entries(ALL_SETTINGS).flatMap(([name, { noEffect }]) =>
    noEffect !== undefined && applies[noEffect] && (given.get(name) ?? false) !== false
      ? [`--${flagName(name)} has no effect ${noEffect}`]
      : [],
  );
}
