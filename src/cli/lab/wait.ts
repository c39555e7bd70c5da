// Waits for a test on a lab server to finish, even if the server restarts.

import { setTimeout as sleep } from "node:timers/promises";
import { LabAway, NotFound, type RemoteLab } from "../../lab/remote.js";
import type { TestDetails } from "../../lab/views.js";
import { currentStage, screenProgress, stateWords, timeLeft } from "../../lab/wording.js";
import { llrText } from "../../results/wording/figures.js";
import { counted } from "../../results/wording/numbers.js";
import { RunError } from "../../system/errors.js";
import { showProgress, warn } from "../status-area.js";

const POLL_MS = 500;
const PATIENCE_MS = 30 * 60_000;

function progressLine(test: TestDetails): string {
  const stage = currentStage(test);
  const { games = null, sprt = null } = stage ?? {};
  const parts = [
    stateWords(test).text,
    games === null
      ? ""
      : `stage ${test.runs.length} of ${test.stages.length}, ${counted(games, "game")}`,
    screenProgress(stage),
    sprt === null ? "" : `LLR ${llrText(sprt)}`,
    timeLeft(test),
  ];
  return parts.filter(Boolean).join(", ");
}

/** Fetches a test. Its `uid` is checked, because a lab restored from a backup may reuse numbers. */
async function askAbout(lab: RemoteLab, { test, uid }: TestDetails): Promise<TestDetails> {
  const found = await lab.ask<TestDetails>(`tests/${test}`).catch((error: unknown) => {
    if (!(error instanceof NotFound)) throw error;
  });
  if (found !== undefined && found.uid === uid) return found;
  throw new RunError(
    `${lab.origin}: the lab no longer has the test that was submitted as number ${test}; ` +
      "it may have been restored from a backup, so submit the test again",
  );
}

/** Waits until the test ends or the signal aborts, and returns the test's latest state. */
export async function waitFor(
  lab: RemoteLab,
  submitted: TestDetails,
  signal: AbortSignal,
): Promise<TestDetails> {
  const warned = new Set<string>();
  const warnOnce = (message: string): void => {
    if (!warned.has(message)) warn(message);
    warned.add(message);
  };
  let [test, heardMs] = [submitted, performance.now()];
  while (test.ended === null && !signal.aborted) {
    showProgress(() => [progressLine(test)]);
    await sleep(POLL_MS);
    try {
      test = await askAbout(lab, submitted);
      heardMs = performance.now();
      test.warnings.forEach(warnOnce);
    } catch (error) {
      if (!(error instanceof LabAway) || performance.now() - heardMs > PATIENCE_MS) throw error;
      warnOnce(`${error.message}; waiting for it`);
    }
  }
  return test;
}
