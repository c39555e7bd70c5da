// A run, a job or a lab belongs to one process at a time. Its lock is a file beside the database.

import { isLockHeld, lockOrRefuse, type FileLock } from "../system/file-lock.js";
import type { Store } from "./store.js";

export type RunLock = FileLock;

function lockFile(store: Store, kind: "run" | "job" | "lab", id: number): string {
  return `${store.realFile}-${kind}${id}.lock`;
}

export function lockRun(store: Store, run: number): RunLock {
  return lockOrRefuse(lockFile(store, "run", run), `run ${run} is being played`);
}

export function isRunLocked(store: Store, run: number): boolean {
  return isLockHeld(lockFile(store, "run", run));
}

export function lockJob(store: Store, job: number): RunLock {
  const playing = store.value<number>(
    "SELECT run FROM job_steps JOIN runs ON id = run WHERE job = ? AND status = 'running'",
    job,
  );
  const activity = playing ? `run ${playing} is being played` : `job ${job} is being run`;
  return lockOrRefuse(lockFile(store, "job", job), activity);
}

/** Removes the lock file that a killed process has left behind. */
export function removeJobLock(store: Store, job: number): void {
  isLockHeld(lockFile(store, "job", job), { removeIfFree: true });
}

export function isJobLocked(store: Store, job: number): boolean {
  return isLockHeld(lockFile(store, "job", job));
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
