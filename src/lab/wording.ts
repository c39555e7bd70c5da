// The texts that describe a lab's test, shared by the terminal and the web page.

import { duration } from "../results/wording/numbers.js";
import type { Tone, TonedText } from "../results/wording/tone.js";
import { OUTCOME_WORDS } from "../results/wording/verdict.js";
import type { TestState } from "../store/lab/tests.js";
import type { StageView, TestView } from "./views.js";

const TONES: Partial<Record<TestState, Tone>> = { paused: "caution", error: "bad" };

export function stateWords({ state, outcome, building }: TestView): TonedText {
  if (outcome !== null) return OUTCOME_WORDS[outcome];
  return { text: building ? "building" : state, tone: TONES[state] ?? "plain" };
}

/** Returns " by NAME" for a test that someone has paused or cancelled, to follow its state. */
export function byWhom({ stoppedBy }: TestView, quote = (name: string): string => name): string {
  return stoppedBy === null ? "" : ` by ${quote(stoppedBy)}`;
}

/** Returns the last stage that has started, or the first stage if none has started. */
export function currentStage({ stages }: TestView): StageView | undefined {
  return stages.findLast(({ run }) => run !== null) ?? stages[0];
}

/** Describes the quick games of a stage that has no full-limit games. Otherwise the text is empty. */
export function screenProgress(stage: StageView | undefined): string {
  return stage?.games === 0 ? (stage.summary ?? "") : "";
}

export function timeLeft({ secondsLeft, stages, runs }: TestView): string {
  if (secondsLeft === null) return "";
  const where = runs.length < stages.length ? " in this stage" : "";
  return `about ${duration(Math.max(secondsLeft, 1))} left${where}`;
}

/** The error for an unknown URL path. It tells a client that the server is not a lab. */
export const NO_SUCH_ADDRESS = "there is nothing at this address";
