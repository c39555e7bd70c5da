// A run, a training job or a lab belongs to one process at a time. The lock is SQLite's own, on an empty
// file beside the database, so it works on every system and dies with its process.

import { statSync } from "node:fs";
import type { Database } from "better-sqlite3";
import { removeScratch } from "../system/busy-files.js";
import { InputError, quoted } from "../system/errors.js";
import { openSqlite } from "./sqlite.js";
import type { Store } from "./store.js";
import { isLocked, isUnwritable } from "./trouble.js";

/** `isRunLocked` in another process holds the lock for a moment, and this wait outlasts that. */
const WAIT_MS = 250;

export interface RunLock {
  release(): void;
}

function lockFile(store: Store, kind: "run" | "training" | "lab", id: number): string {
  return `${store.realFile}-${kind}${id}.lock`;
}

function inodeOf(file: string): number | undefined {
  return statSync(file, { throwIfNoEntry: false })?.ino;
}

function remove(file: string, holder: Database): void {
  // Removing the file before letting go leaves no gap, but Windows does not allow it.
  if (process.platform === "win32") holder.close();
  removeScratch(file);
  holder.close();
}

export function lock(file: string, refusal: string): RunLock {
  const holder = openSqlite(file, { timeout: WAIT_MS });
  const opened = inodeOf(file);
  try {
    holder.pragma("journal_mode = MEMORY");
    holder.exec("BEGIN EXCLUSIVE");
  } catch (error) {
    holder.close();
    if (!isLocked(error)) throw error;
    throw new InputError(`${refusal} by another process; stop that one first`);
  }
  // The last holder removed the file while we waited, so this lock would guard nothing.
  if (opened === undefined || inodeOf(file) !== opened) {
    holder.close();
    return lock(file, refusal);
  }

  return { release: () => remove(file, holder) };
}

export function isHeld(file: string, { removeIfFree = false } = {}): boolean {
  let probe: Database | undefined;
  try {
    probe = openSqlite(file, { readonly: true, timeout: 0 });
    probe.exec("BEGIN; SELECT 1 FROM sqlite_schema");
    if (removeIfFree) remove(file, probe);
    return false;
  } catch (error) {
    if (isLocked(error)) return true;
    if (isUnwritable(error)) return false;
    throw error;
  } finally {
    probe?.close();
  }
}

export function lockRun(store: Store, run: number): RunLock {
  return lock(lockFile(store, "run", run), `run ${run} is being played`);
}

export function isRunLocked(store: Store, run: number): boolean {
  return isHeld(lockFile(store, "run", run));
}

export function lockTraining(store: Store, { id, name }: { id: number; name: string }): RunLock {
  return lock(lockFile(store, "training", id), `the job ${quoted(name)} is being trained`);
}

export function isTrainingLocked(store: Store, training: number): boolean {
  return isHeld(lockFile(store, "training", training));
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
