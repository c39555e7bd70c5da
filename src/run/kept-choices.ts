// A stored run keeps its settings, even if the command that resumes it gives others.

import { isDeepStrictEqual } from "node:util";
import { flagName } from "../input/flag.js";
import type { PlaySettings } from "../store/settings.js";
import { settingsFrom, type RunChoices } from "./run-options.js";
import { STORED_SETTINGS, storedValue } from "./stored-settings.js";

/** The flags by which `choices` differ from a run's settings, and which a resume cannot change. */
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
