// Following a test to its end, through any restart of the lab.

import { setTimeout as sleep } from "node:timers/promises";
import { LabAway, type RemoteLab } from "../../lab/remote.js";
import type { TestDetails } from "../../lab/views.js";
import { currentStage, stateWords, timeLeft } from "../../lab/wording.js";
import { llrText } from "../../results/wording/figures.js";
import { counted } from "../../results/wording/numbers.js";
import { StatusArea } from "../status-area.js";

const POLL_MS = 500;
const PATIENCE_MS = 30 * 60_000;

function progressLine(test: TestDetails): string {
  const { games = null, sprt = null } = currentStage(test) ?? {};
  const parts = [
    stateWords(test).text,
    games === null
      ? ""
      : `stage ${test.runs.length} of ${test.stages.length}, ${counted(games, "game")}`,
    sprt === null ? "" : `LLR ${llrText(sprt)}`,
    timeLeft(test),
  ];
  return parts.filter(Boolean).join(", ");
}

/** Returns the test as it was last seen: at its end, or at the signal. */
export async function waitFor(
  lab: RemoteLab,
  submitted: TestDetails,
  signal: AbortSignal,
): Promise<TestDetails> {
  const area = new StatusArea();
  const warned = new Set<string>();
  const warnOnce = (message: string): void => {
    if (!warned.has(message)) area.warn(message);
    warned.add(message);
  };
  let [test, heardMs] = [submitted, performance.now()];
  while (test.ended === null && !signal.aborted) {
    area.update(() => [progressLine(test)]);
    await sleep(POLL_MS);
    try {
      test = await lab.ask<TestDetails>(`tests/${test.test}`);
      heardMs = performance.now();
      test.warnings.forEach(warnOnce);
    } catch (error) {
      if (!(error instanceof LabAway) || performance.now() - heardMs > PATIENCE_MS) throw error;
      warnOnce(`${error.message}; waiting for it`);
    }
  }
  area.clear();
  return test;
}
