// A stage's settings are stored in the format of a run file, which all later releases can read.

import { asPeriods, makeTimeControl } from "../../engines/limit.js";
import { listOf, oneOf, read, table } from "../../input/values.js";
import { TIE_BREAKS } from "../../stats/tie-breaks.js";
import type { PlannedStage } from "../../store/settings.js";
import type { GivenSettings } from "../run-options.js";
import { ALL_SETTINGS } from "../run-settings.js";

const SCHEMA = table({
  ...ALL_SETTINGS,
  // A stored list may name a tie-break twice, which earlier releases accepted.
  tieBreaks: listOf(oneOf("tie-break", TIE_BREAKS)).optional(),
});

/**
 * These settings are not stored with a stage. They belong to the whole job or to one session, and
 * the queue's URL may contain a password.
 */
const NOT_STORED = new Set(["name", "db", "log", "queue"]);

export function writtenSettings(given: GivenSettings): PlannedStage["choices"] {
  const written = { ...given, tc: given.tc && makeTimeControl(given.tc) };
  return Object.fromEntries(
    Object.entries(written).filter(([key, value]) => value !== undefined && !NOT_STORED.has(key)),
  );
}

export function settingsOfStage(stage: Pick<PlannedStage, "choices">): GivenSettings {
  const { tc } = stage.choices;
  return read(SCHEMA, { ...stage.choices, tc: typeof tc === "string" ? asPeriods(tc) : tc });
}
