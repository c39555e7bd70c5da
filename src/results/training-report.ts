// A job of `tune rounds` as data. The terminal, JSON and the page all show this one object.

import { findJob, stepsOfJob, type JobStep } from "../store/jobs.js";
import { findRun, type RunStatus } from "../store/runs.js";
import { stepsOf, type Step } from "../store/steps.js";
import type { Store } from "../store/store.js";
import type { Outcome } from "./outcome.js";
import { storedReport, type PairingReport, type Report } from "./report.js";

/** The engine that the training starts from, as stored by the job's `start` step. */
export interface TrainingStart {
  readonly engine: string;
  readonly identity: string;
  readonly file: string;
  /** `fit` is damarena's built-in trainer. `command` is the engine author's own program. */
  readonly trainer: "fit" | "command";
}

export interface Loss {
  /** The epoch, from 1. For an outside trainer, each line that reports a loss counts as one epoch. */
  readonly step: number;
  readonly training: number | null;
  readonly validation: number | null;
}

export type RoundRun = "games" | "fit" | "test" | "elo";

export interface StoredRound {
  readonly round: number;
  /** The numbers of the round's runs. A run that has not started, or was deleted, is `null`. */
  readonly runs: Readonly<Record<RoundRun, number | null>>;
  /** The trained engine's definition file and identity hash, stored by the job's `engine` step. */
  readonly file: string | null;
  readonly identity: string | null;
  /** The training's loss values, and the last lines that an external trainer printed. */
  readonly losses: readonly Loss[];
  readonly output: string | null;
  /** The outcome of the round's test, or `no-gain` if the training produced no engine to test. */
  readonly verdict: Outcome | "no-gain" | null;
}

export interface TrainingRoundReport extends Omit<StoredRound, "identity"> {
  /** What the round is doing, or will do when the job is resumed. */
  readonly stage: "playing" | "training" | "rating" | "verifying" | "done";
  /** The test of this round's engine against the previous best, if that run exists. */
  readonly verification: { readonly keep: boolean; readonly match: Report } | null;
  /** Whether this round's engine passed its test, and so plays the next round's self-play games. */
  readonly promoted: boolean;
  /** The self-play games that are counted so far. */
  readonly games: number;
  /**
   * The match against the untrained engine. It measures the total Elo gain, which is not simply the
   * sum of the rounds' gains.
   */
  readonly againstFirst: PairingReport | null;
}

export interface TrainingReport {
  /** The job's number in its database. Jobs and runs are numbered separately. */
  readonly training: number;
  readonly name: string;
  /** The name of the engine that the training started from. */
  readonly engine: string;
  readonly trainer: TrainingStart["trainer"];
  readonly status: RunStatus;
  readonly error: string | null;
  readonly started: string;
  readonly plannedRounds: number;
  /** The rounds that have begun. */
  readonly rounds: readonly TrainingRoundReport[];
  /** The definition file of the last engine that passed, or else of the untrained engine. */
  readonly best: string;
}

/** Returns the key of a round's step. The keys are stored in databases, so they must not change. */
export function roundKey(round: number, step: RoundRun | "engine" | "verdict"): string {
  return `${round}-${step}`;
}

export function trainingStart(steps: readonly JobStep[]): TrainingStart {
  return { ...Object(steps.find(({ key }) => key === "start")?.result) };
}

function lossAt({ step, figures }: Step): Loss {
  return { step, training: figures["training"] ?? null, validation: figures["validation"] ?? null };
}

function roundIn(store: Store, steps: readonly JobStep[], round: number): StoredRound {
  const step = (name: Parameters<typeof roundKey>[1]): JobStep | undefined =>
    steps.find(({ key }) => key === roundKey(round, name));
  const run = (name: RoundRun): number | null => step(name)?.run ?? null;
  const runs = { games: run("games"), fit: run("fit"), test: run("test"), elo: run("elo") };
  const { file = null, identity = null } = Object(step("engine")?.result);
  const { losses = [], output = null } = Object(step("fit")?.result);
  const { result: verdict = null } = Object(step("verdict"));
  const epochs = runs.fit === null ? undefined : stepsOf(store, runs.fit).map(lossAt);
  return { round, runs, file, identity, losses: epochs ?? losses, output, verdict };
}

export function storedRound(store: Store, job: number, round: number): StoredRound {
  return roundIn(store, stepsOfJob(store, job), round);
}

function stageOf(
  { verdict, file }: Pick<StoredRound, "verdict" | "file">,
  selfPlay: Report | null,
  rating: Report | null,
): TrainingRoundReport["stage"] {
  if (rating !== null && rating.status !== "finished") return "rating";
  if (verdict !== null) return "done";
  if (file !== null) return "verifying";
  return selfPlay?.status === "finished" ? "training" : "playing";
}

function roundReport(store: Store, round: StoredRound): TrainingRoundReport {
  const { identity: _, ...stored } = round;
  const reportOf = (run: number | null): Report | null =>
    run === null ? null : storedReport(store, findRun(store, run));
  const { games, test, elo } = stored.runs;
  const [selfPlay, match, rating] = [reportOf(games), reportOf(test), reportOf(elo)];
  // Release 0.1.0 stored a round's test, but no verdict.
  const record = {
    ...stored,
    verdict: stored.verdict ?? (match?.status === "finished" ? match.outcome : null),
  };
  const promoted = record.verdict === "passed";
  return {
    ...record,
    stage: stageOf(record, selfPlay, rating),
    verification: match && { keep: promoted, match },
    promoted,
    games: selfPlay?.games ?? 0,
    againstFirst: rating?.pairings[0] ?? null,
  };
}

/** Builds the report of a training job. Rounds after `lastRound` are omitted. */
export function trainingReport(store: Store, id: number, lastRound = Infinity): TrainingReport {
  const job = findJob(store, id);
  if (job === undefined) throw new RangeError(`there is no job ${id}`);
  const { name, state, failure, started, spec } = job;
  const steps = stepsOfJob(store, id);
  const { engine, trainer, file } = trainingStart(steps);
  const begun = Math.max(0, ...steps.map(({ key }) => Number.parseInt(key, 10) || 0));
  const rounds = Array.from({ length: Math.min(begun, lastRound) }, (_, index) =>
    roundReport(store, roundIn(store, steps, index + 1)),
  );
  return {
    training: id,
    name: name ?? "",
    engine,
    trainer,
    status:
      state === "running" || state === "finished" || state === "failed" ? state : "interrupted",
    error: failure,
    started,
    plannedRounds: Math.max(Number(spec["rounds"]), begun),
    rounds,
    best: rounds.findLast(({ promoted }) => promoted)?.file ?? file,
  };
}
