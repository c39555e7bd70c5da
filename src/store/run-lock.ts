// A run, a training job or a lab belongs to one process at a time. Its lock is a file beside the database.

import { InputError, quoted } from "../system/errors.js";
import { isLockHeld, tryLock, type FileLock } from "../system/file-lock.js";
import type { Store } from "./store.js";

/** `isRunLocked` in another process holds the lock for a moment, and this wait outlasts that. */
const WAIT_MS = 250;

export type RunLock = FileLock;

function lockFile(store: Store, kind: "run" | "kept" | "training" | "lab", id: number): string {
  return `${store.realFile}-${kind}${id}.lock`;
}

export function lock(file: string, refusal: string): RunLock {
  const held = tryLock(file, WAIT_MS);
  if (held === undefined)
    throw new InputError(`${refusal} by another process; stop that one first`);
  return held;
}

export function lockRun(store: Store, run: number): RunLock {
  return lock(lockFile(store, "run", run), `run ${run} is being played`);
}

export function isRunLocked(store: Store, run: number): boolean {
  return isLockHeld(lockFile(store, "run", run));
}

/** Marks a run as needed by a live job. Returns `undefined` if another job has marked it already. */
export function keepRun(store: Store, run: number): RunLock | undefined {
  return tryLock(lockFile(store, "kept", run), WAIT_MS);
}

export function isRunKept(store: Store, run: number): boolean {
  return isLockHeld(lockFile(store, "kept", run));
}

export function lockTraining(store: Store, { id, name }: { id: number; name: string }): RunLock {
  return lock(lockFile(store, "training", id), `the job ${quoted(name)} is being trained`);
}

export function isTrainingLocked(store: Store, training: number): boolean {
  return isLockHeld(lockFile(store, "training", training));
}

export function lockLab(store: Store): RunLock {
  return lock(lockFile(store, "lab", 1), `${store.file}: its lab is being served`);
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
