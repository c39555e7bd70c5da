// What a run's tests come to. The exit status, the lists and the reports all follow this.

import type { Verdict } from "../stats/sprt.js";
import type { RunStatus } from "../store/runs.js";

export type Outcome = "passed" | "failed" | "inconclusive" | "forfeits";

export interface JudgedPairing {
  readonly sprt: { readonly verdict: Verdict } | null;
  readonly dependsOnForfeits: boolean;
}

export const TEST_OUTCOMES = { H1: "passed", H0: "failed", inconclusive: "inconclusive" } as const;
const WORST_FIRST: readonly Outcome[] = ["forfeits", "failed", "inconclusive", "passed"];

/** `null` without a test, unless forfeits made the result. */
export function pairingOutcome({ sprt, dependsOnForfeits }: JudgedPairing): Outcome | null {
  if (dependsOnForfeits) return "forfeits";
  return sprt === null ? null : TEST_OUTCOMES[sprt.verdict];
}

/** A run passes only if all its pairings do, and no error stopped it. */
export function runOutcome(status: RunStatus, pairings: readonly JudgedPairing[]): Outcome | null {
  const outcomes = new Set(pairings.map(pairingOutcome));
  const worst = WORST_FIRST.find((outcome) => outcomes.has(outcome)) ?? null;
  return worst === "passed" && status === "failed" ? "inconclusive" : worst;
}
