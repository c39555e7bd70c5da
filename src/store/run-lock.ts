// A run is played by one process at a time. The lock is SQLite's own, on an empty file beside the
// database, so it works on every system and dies with its process.

import { statSync } from "node:fs";
import type { Database } from "better-sqlite3";
import { removeScratch } from "../system/busy-files.js";
import { InputError } from "../system/errors.js";
import { openSqlite } from "./sqlite.js";
import type { Store } from "./store.js";
import { isLocked, isUnwritable } from "./trouble.js";

/** `isRunLocked` in another process holds the lock for a moment, and this wait outlasts that. */
const WAIT_MS = 250;

export interface RunLock {
  release(): void;
}

function lockFile(store: Store, run: number): string {
  return `${store.realFile}-run${run}.lock`;
}

function inodeOf(file: string): number | undefined {
  return statSync(file, { throwIfNoEntry: false })?.ino;
}

export function lockRun(store: Store, run: number): RunLock {
  const file = lockFile(store, run);
  const holder = openSqlite(file, { timeout: WAIT_MS });
  const opened = inodeOf(file);
  try {
    holder.pragma("journal_mode = MEMORY");
    holder.exec("BEGIN EXCLUSIVE");
  } catch (error) {
    holder.close();
    if (!isLocked(error)) throw error;
    throw new InputError(`run ${run} is being played by another process; stop that one first`);
  }
  // The last holder removed the file while we waited, so this lock would guard nothing.
  if (opened === undefined || inodeOf(file) !== opened) {
    holder.close();
    return lockRun(store, run);
  }

  return {
    release: () => {
      // Removing the file before letting go leaves no gap, but Windows does not allow it.
      if (process.platform === "win32") holder.close();
      removeScratch(file);
      holder.close();
    },
  };
}

export function isRunLocked(store: Store, run: number): boolean {
  let probe: Database | undefined;
  try {
    probe = openSqlite(lockFile(store, run), { readonly: true, timeout: 0 });
    probe.pragma("schema_version");
    return false;
  } catch (error) {
    if (isLocked(error)) return true;
    if (isUnwritable(error)) return false;
    throw error;
  } finally {
    probe?.close();
  }
}

export async function withRunLock<T>(
  store: Store,
  run: number,
  use: () => T | Promise<T>,
): Promise<T> {
  const lock = lockRun(store, run);
  try {
    return await use();
  } finally {
    lock.release();
  }
}
