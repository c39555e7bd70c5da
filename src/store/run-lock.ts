// A run, a training job or a lab belongs to one process at a time. Its lock is a file beside the database.

import { quoted } from "../system/errors.js";
import { isLockHeld, lockOrRefuse, PROBE_MS, tryLock, type FileLock } from "../system/file-lock.js";
import type { Store } from "./store.js";

export type RunLock = FileLock;

function lockFile(
  store: Store,
  kind: "run" | "job" | "kept" | "training" | "lab",
  id: number,
): string {
  return `${store.realFile}-${kind}${id}.lock`;
}

export function lockRun(store: Store, run: number): RunLock {
  return lockOrRefuse(lockFile(store, "run", run), `run ${run} is being played`);
}

export function isRunLocked(store: Store, run: number): boolean {
  return isLockHeld(lockFile(store, "run", run));
}

export function lockJob(store: Store, job: number): RunLock {
  const playing = store
    .sql<{ run: number }>(
      "SELECT run FROM job_steps JOIN runs ON id = run WHERE job = ? AND status = 'running'",
    )
    .get(job);
  const activity = playing ? `run ${playing.run} is being played` : `job ${job} is being run`;
  return lockOrRefuse(lockFile(store, "job", job), activity);
}

export function isJobLocked(store: Store, job: number): boolean {
  return isLockHeld(lockFile(store, "job", job));
}

/** Marks a run as needed by a live job. Returns `undefined` if another job has marked it already. */
export function keepRun(store: Store, run: number): RunLock | undefined {
  return tryLock(lockFile(store, "kept", run), PROBE_MS);
}

export function isRunKept(store: Store, run: number): boolean {
  return isLockHeld(lockFile(store, "kept", run));
}

export function lockTraining(store: Store, { id, name }: { id: number; name: string }): RunLock {
  return lockOrRefuse(lockFile(store, "training", id), `the job ${quoted(name)} is being trained`);
}

export function isTrainingLocked(store: Store, training: number): boolean {
  return isLockHeld(lockFile(store, "training", training));
}

export function lockLab(store: Store): RunLock {
  return lockOrRefuse(lockFile(store, "lab", 1), `${store.file}: its lab is being served`);
}

export async function withRunLock<T>(
  store: Store,
  run: number,
  use: () => T | Promise<T>,
): Promise<T> {
  const held = lockRun(store, run);
  try {
    return await use();
  } finally {
    held.release();
  }
}
