// The jobs of `tune rounds`. A job ties its runs together, and holds no command or definition, so
// nothing in it can be run.

import { randomUUID } from "node:crypto";
import { unknownName } from "../input/suggestions.js";
import { InputError } from "../system/errors.js";
import { isTrainingLocked } from "./run-lock.js";
import { runNamed, type RunStatus } from "./runs.js";
import type { Store } from "./store.js";

export interface Training {
  readonly id: number;
  readonly uid: string;
  /** The start of the names of its runs and engines. */
  readonly name: string;
  /** The first engine's name, identity and definition file. */
  readonly engine: string;
  readonly identity: string;
  readonly file: string;
  /** Our own fit, or the command of the engine's author. */
  readonly trainer: "fit" | "command";
  readonly plannedRounds: number;
  readonly status: RunStatus;
  readonly error: string | null;
  readonly started: string;
}

export interface Loss {
  /** The epoch of our own fit, or the count of a trainer's reports, from 1. */
  readonly step: number;
  readonly training: number | null;
  readonly validation: number | null;
}

/** The outcome of a round's test, or that the training gave nothing to test. */
export type RoundVerdict =
  "passed" | "failed" | "inconclusive" | "identical" | "forfeits" | "unequal-limits" | "no-gain";

export const ROUND_RUNS = ["games", "fit", "test", "elo"] as const;

export type RoundRun = (typeof ROUND_RUNS)[number];

export interface StoredRound {
  readonly round: number;
  /** `null` for a run that has not begun, or has been deleted. */
  readonly runs: Readonly<Record<RoundRun, number | null>>;
  /** The trained engine's definition file and identity, once there is one. */
  readonly file: string | null;
  readonly identity: string | null;
  readonly losses: readonly Loss[];
  /** The end of what an outside trainer printed. */
  readonly output: string | null;
  readonly verdict: RoundVerdict | null;
}

type RoundRow = Omit<StoredRound, "runs" | "losses"> & StoredRound["runs"] & { losses: string };

const TRAINING_COLUMNS = `id, uid, name, engine, identity, file, trainer,
  planned_rounds AS plannedRounds, status, error, started`;

/** The newest first. */
export function allTrainings(store: Store): Training[] {
  return store
    .sql<Training>(`SELECT ${TRAINING_COLUMNS} FROM trainings ORDER BY id DESC`)
    .all()
    .map((job) => store.visible("training", job))
    .map((job) =>
      job.status === "running" && !isTrainingLocked(store, job.id)
        ? { ...job, status: "interrupted" }
        : job,
    );
}

export function trainingNamed(store: Store, name: string): Training | undefined {
  return allTrainings(store).find((job) => job.name === name);
}

/** A job by its number, or by its name. */
export function findTraining(store: Store, reference: number | string): Training {
  const jobs = allTrainings(store);
  const found = jobs.find(({ id, name }) => reference === id || reference === name);
  if (found !== undefined) return found;
  const names = jobs.map(({ name }) => name);
  throw new InputError(`${store.file}: ${unknownName("training job", String(reference), names)}`);
}

/** The number of the job that a run is a step of. */
export function trainingOfRun(store: Store, run: number): number | undefined {
  return allTrainings(store).find((job) =>
    roundsOf(store, job).some(({ runs }) => Object.values(runs).includes(run)),
  )?.id;
}

export function insertTraining(
  store: Store,
  fields: Omit<Training, "id" | "uid" | "started"> & Partial<Training>,
): Training {
  const job = { uid: randomUUID(), started: new Date().toISOString(), ...fields };
  const { lastInsertRowid } = store
    .sql(
      `INSERT INTO trainings (uid, name, engine, identity, file, trainer, planned_rounds, status, error, started)
       VALUES (:uid, :name, :engine, :identity, :file, :trainer, :plannedRounds, :status, :error, :started)`,
    )
    .run(job);
  return { ...job, id: Number(lastInsertRowid) };
}

export function saveTraining(store: Store, job: Training): void {
  store
    .sql(
      `UPDATE trainings SET engine = :engine, identity = :identity, file = :file, trainer = :trainer,
         planned_rounds = :plannedRounds, status = :status, error = :error WHERE id = :id`,
    )
    .run(job);
}

export function roundRunName(job: Pick<Training, "name">, round: number, run: RoundRun): string {
  return `${job.name}-${round}-${run}`;
}

/** A run is stored before its round can refer to it, and is known by its name until then. */
function withNamedRuns(store: Store, job: Training, stored: StoredRound): StoredRound {
  const found = (run: RoundRun): number | null =>
    stored.runs[run] ?? runNamed(store, roundRunName(job, stored.round, run)) ?? null;
  const runs = { ...stored.runs, games: found("games"), test: found("test"), elo: found("elo") };
  return { ...stored, runs };
}

/** The rounds that have begun, in order. */
export function roundsOf(store: Store, job: Training): StoredRound[] {
  return store
    .sql<RoundRow>(
      `SELECT round, games, fit, test, elo, file, identity, losses, output, verdict
       FROM rounds WHERE training = ? ORDER BY round`,
    )
    .all(job.id)
    .map(({ games, fit, test, elo, losses, ...row }) =>
      withNamedRuns(store, job, {
        ...row,
        runs: { games, fit, test, elo },
        losses: JSON.parse(losses),
      }),
    )
    .map((round) => store.visible("round", round));
}

/** A round as it is stored, or else as it begins. */
export function roundOf(store: Store, job: Training, round: number): StoredRound {
  const runs = { games: null, fit: null, test: null, elo: null };
  const blank = { file: null, identity: null, losses: [], output: null, verdict: null };
  return (
    roundsOf(store, job).find((stored) => stored.round === round) ??
    withNamedRuns(store, job, { round, runs, ...blank })
  );
}

export function saveRound(store: Store, job: Training, { runs, ...round }: StoredRound): void {
  store
    .sql(
      `INSERT OR REPLACE INTO rounds (training, round, games, fit, test, elo, file, identity, losses, output, verdict)
       VALUES (:training, :round, :games, :fit, :test, :elo, :file, :identity, :losses, :output, :verdict)`,
    )
    .run({ ...round, ...runs, training: job.id, losses: JSON.stringify(round.losses) });
}

export function hasRuns(store: Store, job: Training): boolean {
  return roundsOf(store, job).some(({ runs }) => Object.values(runs).some((run) => run !== null));
}

/** A job goes with its last run, which frees its name. */
export function deleteEmptyTrainings(store: Store): void {
  for (const job of allTrainings(store)) {
    if (job.status !== "running" && !hasRuns(store, job))
      store.sql("DELETE FROM trainings WHERE id = ?").run(job.id);
  }
}
