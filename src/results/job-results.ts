// What the kinds of job give, which is also the JSON of their commands. These types are public.

import type { Commit } from "../system/git/history.js";
import type { Outcome } from "./outcome.js";
import type { PairingReport, Report } from "./report.js";

/** The report of the last stage that was reached, and the outcome of each. */
export interface StagesReport extends Report {
  readonly stages: readonly { readonly run: number; readonly outcome: Outcome | null }[];
}

export interface Verification {
  /** True only if the test passed, and not by forfeits. */
  readonly keep: boolean;
  readonly match: Report;
}

/** The last three fields are there once the tuning has finished. */
export interface SpsaReport extends Report {
  readonly file?: string;
  readonly pairsNeeded?: number;
  readonly verification?: Verification | null;
}

export interface Epoch {
  readonly epoch: number;
  readonly training: number;
  readonly validation: number;
}

export interface FitFigures {
  readonly scale: number;
  readonly rate: number;
  /** Mean validation losses: for always predicting the mean, and for the weights before and after the fit. */
  readonly loss: { readonly constant: number; readonly before: number; readonly after: number };
  readonly epochs: number;
  readonly positionsPerSecond: number;
}

export interface FitReport extends FitFigures {
  readonly run: number;
  readonly file: string;
  /** The number of games, or `null` for a feature file, where only the number of `groups` is known. */
  readonly games: number | null;
  readonly groups: number | null;
  readonly positions: number;
  readonly curve: readonly Epoch[];
  readonly seconds: number;
}

export interface TexelReport extends FitReport {
  /** Only for a fit of features: the engine that reads the weights, if one was named. */
  readonly engine?: string | null;
  readonly verification: Verification | null;
}

export interface SkippedCommit extends Commit {
  readonly reason: string;
}

export interface BisectStep extends Commit {
  readonly run: number;
  /** Against the good commit. */
  readonly pairing: PairingReport;
}

export interface Bisection {
  /** The commit that caused the loss, if exactly one was found. */
  readonly commit: string | null;
  /** `unsure` if the tests kept contradicting each other, as when several commits each lost a little. */
  readonly status: "found" | "no-loss" | "unsure" | "interrupted";
  /** The likeliest commit, or several if some of them cannot be tested. */
  readonly suspects: readonly Commit[];
  /** The probability that a suspect caused the loss. With no suspects, the probability that nothing was lost. */
  readonly chance: number;
  /** The number of commits after the good one, including the bad one. */
  readonly commits: number;
  readonly steps: readonly BisectStep[];
  readonly skipped: readonly SkippedCommit[];
}
