// A lock between processes. It uses SQLite's lock on an empty file, so it works on every system and
// is released when its process ends.

import { EventEmitter, once } from "node:events";
import { mkdirSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "better-sqlite3";
import { removeScratch } from "./busy-files.js";
import { InputError } from "./errors.js";
import { connect, isLocked, isUnwritable } from "./sqlite.js";

const POLL_MS = 100;
/** How long to wait for a lock, because `isLockHeld` in another process may hold it briefly. */
const PROBE_MS = 250;

export interface FileLock {
  release(): void;
}

function inodeOf(file: string): number | undefined {
  return statSync(file, { throwIfNoEntry: false })?.ino;
}

function remove(file: string, holder: Database): void {
  // Removing the file before unlocking it avoids a race, but Windows cannot remove an open file.
  if (process.platform === "win32") holder.close();
  removeScratch(file);
  holder.close();
}

/** Returns `undefined` if someone else still holds the lock after `waitMs`. */
export function tryLock(file: string, waitMs = 0): FileLock | undefined {
  const holder = connect(file, { timeout: waitMs });
  const opened = inodeOf(file);
  try {
    holder.pragma("journal_mode = MEMORY");
    holder.exec("BEGIN EXCLUSIVE");
  } catch (error) {
    holder.close();
    if (isLocked(error)) return undefined;
    throw error;
  }
  // The previous holder deleted the file while we waited, so lock the new file instead.
  if (opened === undefined || inodeOf(file) !== opened) {
    holder.close();
    return tryLock(file, waitMs);
  }

  return { release: () => remove(file, holder) };
}

/** Takes the lock, or throws. `refusal` starts the error message, as in "run 3 is being played". */
export function lockOrRefuse(file: string, refusal: string): FileLock {
  const held = tryLock(file, PROBE_MS);
  if (held === undefined)
    throw new InputError(`${refusal} by another process; stop that one first`);
  return held;
}

export function isLockHeld(file: string, { removeIfFree = false } = {}): boolean {
  let probe: Database | undefined;
  try {
    probe = connect(file, { readonly: true, timeout: 0 });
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

/** The lock files in use by this process. A second caller for a file waits for `released`. */
const ours = new Set<string>();
const released = new EventEmitter().setMaxListeners(0);

/** Waits for the lock, and holds it during `work`. `onWait` is called if another process has it. */
export async function withFileLock<T>(
  file: string,
  { signal, onWait }: { readonly signal?: AbortSignal; readonly onWait?: () => void },
  work: () => Promise<T>,
): Promise<T> {
  while (ours.has(file)) await once(released, file, { signal });
  signal?.throwIfAborted();
  ours.add(file);
  let lock: FileLock | undefined;
  try {
    mkdirSync(dirname(file), { recursive: true });
    lock = tryLock(file);
    if (lock === undefined) onWait?.();
    while (lock === undefined) {
      await sleep(POLL_MS, undefined, { signal });
      lock = tryLock(file);
    }
    return await work();
  } finally {
    lock?.release();
    ours.delete(file);
    released.emit(file);
  }
}
