// The possible outcomes of a run's tests, worst first. The exit status, lists and reports all use them.

import type { Verdict } from "../stats/sprt.js";
import type { RunStatus } from "../store/runs.js";
import type { ScreenVerdict } from "../store/tallies.js";

const WORST_FIRST = [
  "forfeits",
  "unequal-limits",
  "failed",
  "screened-out",
  "inconclusive",
  "identical",
  "passed",
] as const;

export type Outcome = (typeof WORST_FIRST)[number];

export interface JudgedPairing {
  readonly sprt: { readonly verdict: Verdict } | null;
  readonly dependsOnForfeits: boolean;
  readonly unequalLimits: object | null;
  readonly identical: boolean;
  readonly screen?: { readonly verdict: ScreenVerdict | null } | null;
}

export const TEST_OUTCOMES = { H1: "passed", H0: "failed", inconclusive: "inconclusive" } as const;

/**
 * Returns a pairing's outcome, or `null` if it has no SPRT and nothing was wrong with its games.
 */
export function pairingOutcome(pairing: JudgedPairing): Outcome | null {
  if (pairing.screen?.verdict === "screened-out") return "screened-out";
  if (pairing.dependsOnForfeits) return "forfeits";
  if (pairing.unequalLimits !== null) return "unequal-limits";
  if (pairing.identical) return "identical";
  return pairing.sprt === null ? null : TEST_OUTCOMES[pairing.sprt.verdict];
}

/** Whether the games favour an engine for some other reason than its strength. */
export function isUnfair(outcome: Outcome | null): boolean {
  return outcome === "forfeits" || outcome === "unequal-limits";
}

/** Returns the worst outcome of the run's pairings. A run that an error stopped cannot pass. */
export function runOutcome(status: RunStatus, pairings: readonly JudgedPairing[]): Outcome | null {
  const outcomes = new Set(pairings.map(pairingOutcome));
  const worst = WORST_FIRST.find((outcome) => outcomes.has(outcome)) ?? null;
  return worst === "passed" && status === "failed" ? "inconclusive" : worst;
}
