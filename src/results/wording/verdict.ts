// A run's verdict in a word or two, the same in the terminal and on the page.

import { trustedInterval } from "../../stats/elo.js";
import type { RunStatus } from "../../store/runs.js";
import { pairingOutcome, type Outcome } from "../outcome.js";
import type { PairingReport } from "../report.js";
import type { Tone, TonedText } from "./tone.js";

export const OUTCOME_WORDS: Readonly<Record<Outcome, TonedText>> = {
  passed: { text: "passed", tone: "good" },
  failed: { text: "failed", tone: "bad" },
  inconclusive: { text: "inconclusive", tone: "caution" },
  forfeits: { text: "decided by forfeits", tone: "caution" },
};

/** "Failed" is kept for a test that rejects a change. */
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

/** `undefined` for a run that tests nothing, or whose test may yet go either way. */
export function verdictWords({ status, outcome }: JudgedRun): TonedText | undefined {
  const open = outcome === "inconclusive" && status !== "finished";
  return outcome === null || open ? undefined : OUTCOME_WORDS[outcome];
}

/** For the first engine. A result that rests on forfeits is neither good nor bad. */
export function resultTone(pairing: PairingReport): Tone {
  const outcome = pairingOutcome(pairing);
  if (outcome !== null) return OUTCOME_WORDS[outcome].tone;
  const interval = trustedInterval(pairing);
  if (interval === undefined) return "caution";
  if (interval.low > 0) return "good";
  return interval.high < 0 ? "bad" : "caution";
}
