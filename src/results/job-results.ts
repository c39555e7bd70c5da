// The public result types of jobs. The commands print the same objects as JSON.

import type { Commit } from "../system/git/history.js";
import type { Outcome } from "./outcome.js";
import type { PairingReport, Report } from "./report.js";

/** The report of the last stage that was played, with the outcome of every stage in `stages`. */
export interface StagesReport extends Report {
  readonly stages: readonly { readonly run: number; readonly outcome: Outcome | null }[];
}

export interface Verification {
  /** Whether the new engine passed its test, and forfeits did not decide that result. */
  readonly keep: boolean;
  readonly match: Report;
}

/** The report of an SPSA run. The three added fields are set only when the tuning has finished. */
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
  /** The mean validation loss of a constant prediction, the old weights and the new weights. */
  readonly loss: { readonly constant: number; readonly before: number; readonly after: number };
  readonly epochs: number;
  readonly positionsPerSecond: number;
}

export interface FitReport extends FitFigures {
  readonly run: number;
  readonly file: string;
  /**
   * The number of games, or `null` if the data came from a feature file. Such a file gives only the
   * number of `groups`, which are sets of related positions, such as those from one opening.
   */
  readonly games: number | null;
  readonly groups: number | null;
  readonly positions: number;
  readonly curve: readonly Epoch[];
  readonly seconds: number;
}

export interface TexelReport extends FitReport {
  /** Only when tuning from a feature file: the engine that reads the weights, if any is named. */
  readonly engine?: string | null;
  readonly verification: Verification | null;
}

export interface SkippedCommit extends Commit {
  readonly reason: string;
}

export interface BisectStep extends Commit {
  readonly run: number;
  /** The result of this commit's match against the good commit. */
  readonly pairing: PairingReport;
}

export interface Bisection {
  /** The commit that caused the loss of strength, if exactly one was found. */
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
