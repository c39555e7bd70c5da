// Finds the settings that are ignored on resume, because a stored run keeps its original settings.

import { isDeepStrictEqual } from "node:util";
import { flagName } from "../input/flag.js";
import type { PlaySettings } from "../store/settings.js";
import { settingsFrom, type RunChoices } from "./run-options.js";
import { STORED_SETTINGS, storedValue } from "./stored-settings.js";

/** Returns the flags that differ from the stored run, but cannot be changed on resume. */
export function keptChoices(stored: PlaySettings, choices: RunChoices): string[] {
  const { book, order = "random", seed = stored.seed } = choices;
  const asked = { ...settingsFrom(stored.kind, choices), seed };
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
