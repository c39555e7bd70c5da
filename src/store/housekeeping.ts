import { statSync } from "node:fs";
import { releaseBuilds } from "../engines/builds/run-builds.js";
import { recordedWeights } from "../engines/definitions/trained-weights.js";
import { assetsOf } from "../engines/player.js";
import { RunError } from "../system/errors.js";
import { deleteEmptyJobs, jobsWhere } from "./jobs.js";
import { refuseIfNeeded } from "./jobs/runs-in-use.js";
import { seatsOf } from "./players.js";
import { lockRun, type RunLock } from "./run-lock.js";
import { allRuns, findRun, type Run } from "./runs.js";
import { isPlayed, type StagePlan, type SubmittedInputs } from "./settings.js";
import type { Store } from "./store.js";
import { isWriteFailure } from "./errors.js";

/** The database has the weights of an external engine only if they were uploaded to a lab. */
export function assetsOfRun(store: Store, { id, settings }: Run): string[] {
  if (!isPlayed(settings)) return [];
  const players = seatsOf(store, id);
  const weights = recordedWeights(players).map(({ hash }) => hash);
  return [settings.book.hash, ...players.flatMap(assetsOf), ...weights];
}

/**
 * Returns the hashes of the engines, weights and books that unfinished lab tests need. An SPSA job has these
 * hashes in `spec.source.plan`.
 */
function assetsOfTests(store: Store): string[] {
  const jobs = jobsWhere(store, "owner IS NOT NULL AND (ended IS NULL OR state = 'failed')");
  return jobs.flatMap(({ spec }) => {
    const { fixed = {}, stages = [] }: Partial<StagePlan> = Object(spec["source"]).plan ?? spec;
    const submitted: Partial<SubmittedInputs> = Object(spec["submitted"]);
    return [
      ...Object.values(fixed).flatMap((engine) => ("definition" in engine ? assetsOf(engine) : [])),
      ...(submitted.player === undefined ? [] : assetsOf(submitted.player)),
      ...stages.flatMap(({ engines }) => engines.flatMap(({ weights }) => weights?.hash ?? [])),
      ...[...stages, submitted].flatMap(({ book }) => book?.hash ?? []),
    ];
  });
}

export function storedGames(store: Store, run: number): number {
  return store.value<number>("SELECT count(*) FROM games WHERE run = ?", run) ?? 0;
}

/**
 * Deletes the runs. If any of them is being played or is needed by a job, nothing is deleted.
 * Assets that become unused, and jobs that have no runs left, are deleted too.
 */
export function deleteRuns(store: Store, runs: readonly number[]): void {
  const locks: RunLock[] = [];
  try {
    for (const run of runs) locks.push(lockRun(store, run));
    const deleted = runs.map((id) => ({
      uid: findRun(store, id).uid,
      players: seatsOf(store, id),
    }));
    store.write(() => {
      refuseIfNeeded(store, runs);
      for (const run of runs) store.sql("DELETE FROM runs WHERE id = ?").run(run);
      deleteEmptyJobs(store);
      const used = allRuns(store).flatMap((run) => assetsOfRun(store, run));
      store
        .sql("DELETE FROM assets WHERE hash NOT IN (SELECT value FROM json_each(?))")
        .run(JSON.stringify([...used, ...assetsOfTests(store)]));
    });
    for (const { uid, players } of deleted)
      releaseBuilds(players, { database: store.realFile, uid });
  } finally {
    for (const lock of locks) lock.release();
  }
}

/** Shrinks the database file by releasing the space of deleted runs. */
export function compact(store: Store): { bytesBefore: number; bytes: number } {
  const size = (): number => {
    store.db.pragma("wal_checkpoint(TRUNCATE)");
    return statSync(store.realFile).size;
  };
  const bytesBefore = size();
  try {
    store.db.exec("VACUUM");
  } catch (error) {
    if (!isWriteFailure(error)) throw error;
    throw new RunError(
      `${store.file}: not compacted: that needs room for a copy of it, both on its own disk and ` +
        "in the temporary folder, which TMPDIR chooses",
    );
  }
  return { bytesBefore, bytes: size() };
}
