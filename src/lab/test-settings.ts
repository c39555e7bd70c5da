// The run settings that a submitted test may give. None of them can name a path, a command or a server.

import { expected, listOf, text } from "../input/values.js";
import { RUN_SETTINGS } from "../run/run-settings.js";
import { settingsWhere } from "../run/stored-settings.js";
import { InputError, quoted } from "../system/errors.js";

const MAX_NOTE_LENGTH = 2000;

export const TEST_SETTINGS = {
  engines: listOf(text).default([]),
  ...settingsWhere(RUN_SETTINGS, ({ inLab = false }) => inLab),
  note: text
    .refine(
      ({ length }) => length <= MAX_NOTE_LENGTH,
      expected(`at most ${MAX_NOTE_LENGTH} characters`),
    )
    .optional(),
};

/** Rejects run settings that only the lab may set, with a clearer message than "unknown key". */
export function refuseLabSettings(written: object): void {
  const isTheLabs = (key: string): boolean =>
    (Object.hasOwn(RUN_SETTINGS, key) || key === "out") && !Object.hasOwn(TEST_SETTINGS, key);
  const key = Object.keys(written).find(isTheLabs);
  if (key !== undefined) throw new InputError(`${quoted(key)} is for the lab to set; leave it out`);
}
