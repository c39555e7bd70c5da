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

/** One run of a rating, from the rated engine's point of view. */
export interface RatingMatch extends Pick<
  PairingReport,
  "wins" | "draws" | "losses" | "pentanomial"
> {
  readonly run: number;
  readonly level: number;
  /** How many of the losses were forfeits. */
  readonly forfeits: number;
}

/** An engine's place on the ladder. Ratings are in Elo, and random play is 0. */
export interface LadderRating {
  /** `above` and `below` mean that the engine is far beyond an end of the ladder. */
  readonly status: "rated" | "above" | "below" | "interrupted";
  readonly engine: string;
  /** The limit that the engine played under, such as `nodes=1000`. */
  readonly limit: string;
  readonly rating: number | null;
  /** Half the width of the 95% interval. It leaves out the ladder's own error, `levelMargin`. */
  readonly margin: number | null;
  /** The lowest likely rating if the engine is above the ladder, or the highest if it is below. */
  readonly bound: number | null;
  readonly games: number;
  /** The nearest level as an engine, such as `ladder:level=7`. */
  readonly opponent: string;
  /** The nearest level's number, its rating, and that rating's 95% margin relative to level 1. */
  readonly level: number;
  readonly levelRating: number;
  readonly levelMargin: number;
  /** The number of games that the engine forfeited. They count as losses. */
  readonly forfeits: number;
  /** Whether the engine clearly exceeded its search limit in most games. */
  readonly overran: boolean;
  readonly matches: readonly RatingMatch[];
}
