// Finds the settings that a user gave but that have no effect, so that the user can be warned.

import { isDeepStrictEqual } from "node:util";
import { isTimed, limitFrom } from "../engines/limit.js";
import { isBuiltin, type Player } from "../engines/player.js";
import { flagName } from "../input/flag.js";
import type { NoEffect } from "../input/run-setting.js";
import type { PlaySettings } from "../store/settings.js";
import { settingsFrom, type GivenSettings } from "./run-options.js";
import { ALL_SETTINGS } from "./run-settings.js";
import { STORED_SETTINGS, storedValue } from "./stored-settings.js";

export const ON_WORKERS = "with --queue; give it to the workers";

/** Returns a warning for each setting that was given but has no effect. */
export function unusedSettings(
  given: GivenSettings,
  field: readonly { readonly player: Player }[],
): string[] {
  const definitions = field.map(({ player }) => player.definition);
  const own = definitions.map(({ limit, odds }) => (odds === undefined ? limit : null));
  const limits = own.map((limit) => limit ?? limitFrom(given) ?? {});
  const queued = given.queue !== undefined;
  const applies: Record<NoEffect, boolean> = {
    "when every engine has a limit of its own": own.every((limit) => limit !== null),
    "without --tc or --movetime": !limits.some(isTimed),
    "with --tc or --movetime": limits.every(isTimed),
    "without --book": given.book === undefined,
    [ON_WORKERS]: queued,
    "on built-in engines": !queued && definitions.every(isBuiltin),
  };
  const values = new Map(Object.entries(given));
  return Object.entries(ALL_SETTINGS).flatMap(([name, { noEffect }]) =>
    noEffect !== undefined && applies[noEffect] && (values.get(name) ?? false) !== false
      ? [`--${flagName(name)} has no effect ${noEffect}`]
      : [],
  );
}

/** Returns the flags that differ from the stored run, but cannot be changed on resume. */
export function keptSettings(stored: PlaySettings, given: GivenSettings): string[] {
  const { book, order = "random", seed = stored.seed } = given;
  const asked = { ...settingsFrom(stored.kind, given), seed };
  const differing = STORED_SETTINGS.filter(
    (setting) =>
      setting.declared.scope !== "session" &&
      setting.name !== "pairs" &&
      !isDeepStrictEqual(storedValue(asked, setting), storedValue(stored, setting)),
  );
  const [before, now] = [stored, asked].map(({ sprt, pairs }) => (sprt === null ? pairs : null));
  return [
    ...(before === now ? [] : ["--games or --pairs"]),
    ...differing.map(({ name }) => `--${flagName(name)}`),
    ...(book !== undefined && book !== stored.book.name ? ["--book"] : []),
    ...(order === stored.book.order ? [] : ["--order"]),
  ];
}
