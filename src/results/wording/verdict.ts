// A run's verdict in a word or two, the same in the terminal and on the page.

import type { RunStatus } from "../../store/runs.js";
import type { Outcome } from "../outcome.js";
import type { TonedText } from "./tone.js";

export const OUTCOME_WORDS: Readonly<Record<Outcome, TonedText>> = {
  passed: { text: "passed", tone: "good" },
  failed: { text: "failed", tone: "bad" },
  "screened-out": { text: "screened out", tone: "bad" },
  inconclusive: { text: "inconclusive", tone: "caution" },
  forfeits: { text: "decided by forfeits", tone: "caution" },
  "unequal-limits": { text: "unequal limits", tone: "caution" },
  identical: { text: "identical", tone: "caution" },
};

/** The status `failed` is not shown as "failed", because that word is the verdict of an SPRT. */
export const STATUS_WORDS: Readonly<Record<RunStatus, TonedText>> = {
  running: { text: "running", tone: "plain" },
  finished: { text: "finished", tone: "plain" },
  interrupted: { text: "interrupted", tone: "caution" },
  failed: { text: "stopped by an error", tone: "bad" },
};

export interface JudgedRun {
  readonly status: RunStatus;
  readonly outcome: Outcome | null;
}

/** Returns `undefined` for a run that has no test, or whose test is not decided yet. */
export function verdictWords({ status, outcome }: JudgedRun): TonedText | undefined {
  const open = outcome === "inconclusive" && status !== "finished";
  return outcome === null || open ? undefined : OUTCOME_WORDS[outcome];
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
