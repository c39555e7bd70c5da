import { expect, test } from "vitest";
import { RUN_SPEC, runSpecOf } from "../../src/cluster/messages.js";
import { settingsFrom } from "../../src/run/run-options.js";
import { ALL_SETTINGS, SESSION_SETTINGS } from "../../src/run/run-settings.js";
import { CASES } from "./obeyed-cases.js";

const namesIn = (wanted) =>
  Object.entries(ALL_SETTINGS).flatMap(([name, { scope }]) => (scope === wanted ? [name] : []));

test("each setting has a case in obeyed-cases.ts, which shows that it is obeyed", () => {
  // Every case that is played on a worker shows that `queue` is obeyed.
  expect([...Object.keys(CASES), "queue"].toSorted()).toEqual(Object.keys(ALL_SETTINGS).toSorted());
});

test("each setting that changes a game is stored, and has its case played on a worker", () => {
  for (const name of namesIn("game")) {
    expect(ALL_SETTINGS[name].storedAs, name).not.toBeNull();
    expect(CASES[name]?.local, name).toBeUndefined();
  }
});

test("resume takes exactly the settings of a session", () => {
  expect(Object.keys(SESSION_SETTINGS)).toEqual(namesIn("session"));
});

test("a worker declines a run with a setting that it does not know", () => {
  const spec = runSpecOf({ settings: settingsFrom("match", {}), players: [] }, []);
  const { settings } = RUN_SPEC.parse(spec);
  for (const added of [
    { novelty: 1 },
    { adjudication: { ...settings.adjudication, novelty: 1 } },
  ]) {
    expect(() => RUN_SPEC.parse({ ...spec, settings: { ...settings, ...added } })).toThrow(
      "another version of damarena",
    );
  }
});
