// A job of `tune rounds` as data. The terminal, JSON and the page all show this one object.

import { findRun, type RunStatus } from "../store/runs.js";
import type { Store } from "../store/store.js";
import { roundsOf, type StoredRound, type Training } from "../store/trainings.js";
import { storedReport, type PairingReport, type Report } from "./report.js";

export interface TrainingRoundReport extends Omit<StoredRound, "identity"> {
  /** The step that is in progress, or that comes next if the job is resumed. */
  readonly stage: "playing" | "training" | "rating" | "verifying" | "done";
  /** The test against the previous best engine, or `null` if there is none or its run was deleted. */
  readonly verification: { readonly keep: boolean; readonly match: Report } | null;
  /** Whether its engine plays the games of the next round. */
  readonly promoted: boolean;
  readonly games: number;
  /** The result of a separate match against the first engine, because the gains of the rounds do not add up. */
  readonly againstFirst: PairingReport | null;
}

export interface TrainingReport {
  /** The job's number in its database. Jobs and runs are numbered apart. */
  readonly training: number;
  readonly name: string;
  readonly engine: string;
  readonly trainer: Training["trainer"];
  readonly status: RunStatus;
  readonly error: string | null;
  readonly started: string;
  readonly plannedRounds: number;
  /** The rounds that have started. */
  readonly rounds: readonly TrainingRoundReport[];
  /** The definition file of the last engine that was promoted, or else of the first. */
  readonly best: string;
}

function stageOf(
  { verdict, file }: StoredRound,
  selfPlay: Report | null,
  rating: Report | null,
): TrainingRoundReport["stage"] {
  if (rating !== null && rating.status !== "finished") return "rating";
  if (verdict !== null) return "done";
  if (file !== null) return "verifying";
  return selfPlay?.status === "finished" ? "training" : "playing";
}

export function roundReport(store: Store, stored: StoredRound): TrainingRoundReport {
  const reportOf = (run: number | null): Report | null =>
    run === null ? null : storedReport(store, findRun(store, run));
  const { identity: _, ...record } = stored;
  const { games, test, elo } = stored.runs;
  const [selfPlay, match, rating] = [reportOf(games), reportOf(test), reportOf(elo)];
  const promoted = stored.verdict === "passed";
  return {
    ...record,
    stage: stageOf(stored, selfPlay, rating),
    verification: match && { keep: promoted, match },
    promoted,
    games: selfPlay?.games ?? 0,
    againstFirst: rating?.pairings[0] ?? null,
  };
}

export function trainingReport(store: Store, job: Training, lastRound = Infinity): TrainingReport {
  const { id, name, engine, trainer, status, error, started, plannedRounds } = job;
  const rounds = roundsOf(store, job)
    .filter(({ round }) => round <= lastRound)
    .map((round) => roundReport(store, round));
  const best = rounds.findLast(({ promoted }) => promoted)?.file ?? job.file;
  return {
    training: id,
    name,
    engine,
    trainer,
    status,
    error,
    started,
    plannedRounds,
    rounds,
    best,
  };
}
