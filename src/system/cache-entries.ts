// The cache folders ("entries") that hold builds and weights. An entry is locked while it is
// created or checked. An entry that is still needed has a pin file, which prevents its deletion.

import { randomUUID } from "node:crypto";
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { removeScratch } from "./busy-files.js";
import { cacheFolder } from "./cache.js";
import { causeOf, codeOf, RunError } from "./errors.js";
import { isLockHeld, tryLock, withFileLock, type FileLock } from "./file-lock.js";

const MAX_CACHE_BYTES = 10 * 1024 ** 3;

const KINDS = ["builds", "weights"] as const;
const PINS = ".pins";
const UNFINISHED = ".unfinished";

/** How long a cache entry is protected after use, so that a run has time to start and pin it. */
const RECENT_MS = 60 * 60 * 1000;

export function cacheEntry(kind: (typeof KINDS)[number], name: string): string {
  return join(cacheFolder(), kind, name);
}

function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder) : [];
}

export function cacheEntries(kind: (typeof KINDS)[number]): string[] {
  return namesIn(cacheEntry(kind, ""))
    .filter((name) => !name.endsWith(".lock"))
    .map((name) => cacheEntry(kind, name));
}

function pinFile(entry: string, name: string): string {
  mkdirSync(join(entry, PINS), { recursive: true });
  return join(entry, PINS, name);
}

/** Protects a cache entry from deletion until the result is released or this process ends. */
export function pinForProcess(entry: string): FileLock | undefined {
  return tryLock(pinFile(entry, `${randomUUID()}.lock`));
}

/** Protects a cache entry until `unpinForRun` is called or the run's database is deleted. */
export function pinForRun(entry: string, runKey: string, database: string): void {
  writeFileSync(pinFile(entry, runKey), database);
}

export function unpinForRun(runKey: string): void {
  for (const entry of KINDS.flatMap(cacheEntries)) removeScratch(join(entry, PINS, runKey));
}

/** Whether a pin file still protects this cache entry from deletion. Expired pins are removed. */
export function isPinned(entry: string): boolean {
  const live = namesIn(join(entry, PINS)).filter((name) => {
    const pin = join(entry, PINS, name);
    if (name.endsWith(".lock")) return isLockHeld(pin, { removeIfFree: true });
    const holds = existsSync(pin) && existsSync(readFileSync(pin, "utf8"));
    if (!holds) removeScratch(pin);
    return holds;
  });
  return live.length > 0;
}

const recent = new Map<string, () => void>();

export function useEntry(entry: string): void {
  recent.get(entry)?.();
  const pin = pinForProcess(entry);
  const release = (): void => {
    clearTimeout(timer);
    pin?.release();
    recent.delete(entry);
  };
  const timer = setTimeout(release, RECENT_MS).unref();
  recent.set(entry, release);
  // Called for its side effect: it removes the pins of processes that have ended.
  isPinned(entry);
  utimesSync(entry, new Date(), new Date());
}

export function withEntryLock<T>(
  entry: string,
  waiting: Parameters<typeof withFileLock>[1],
  work: () => Promise<T>,
): Promise<T> {
  return withFileLock(`${entry}.lock`, waiting, work).catch((error: unknown) => {
    const isOfFile = error instanceof Error && ("path" in error || codeOf(error) === "ENOSPC");
    if (!isOfFile && codeOf(error) !== "SQLITE_CANTOPEN") throw error;
    throw new RunError(
      `${entry}: cannot write to the cache: ${causeOf(error)}; DAMARENA_CACHE can name another folder`,
    );
  });
}

function makeWritable(path: string): void {
  if (lstatSync(path, { throwIfNoEntry: false })?.isDirectory() !== true) return;
  chmodSync(path, 0o700);
  for (const name of readdirSync(path)) makeWritable(join(path, name));
}

/**
 * Removes a folder tree, including the read-only folders that some builds (such as Go's) leave.
 * Throws on failure.
 */
function removeTree(path: string): void {
  removeScratch(path);
  makeWritable(path);
  rmSync(path, { recursive: true, force: true });
}

/**
 * Empties a cache entry and calls `fill`. The caller must hold the entry's lock. If `fill` throws,
 * the entry is removed. If this process is killed, the next clean-up of the cache removes it.
 */
export async function fillEntry<T>(entry: string, fill: () => Promise<T>): Promise<T> {
  mkdirSync(entry, { recursive: true });
  writeFileSync(join(entry, UNFINISHED), "");
  for (const name of namesIn(entry))
    if (name !== PINS && name !== UNFINISHED) removeTree(join(entry, name));
  await pruneCache();
  try {
    const result = await fill();
    removeScratch(join(entry, UNFINISHED));
    return result;
  } catch (error) {
    removeScratch(entry);
    throw error;
  } finally {
    await pruneCache();
  }
}

function bytesIn(path: string): number {
  try {
    const stats = lstatSync(path);
    if (!stats.isDirectory()) return stats.size;
    return readdirSync(path).reduce((sum, name) => sum + bytesIn(join(path, name)), 0);
  } catch {
    // Another process is removing the entry.
    return 0;
  }
}

/** Removes a cache entry. Returns false if the entry is locked or still needed. */
function removeEntry(entry: string, isDue: () => boolean = () => true): boolean {
  const lock = tryLock(`${entry}.lock`);
  try {
    if (lock === undefined || !isDue() || isPinned(entry)) return false;
    removeTree(entry);
    return true;
  } catch {
    // The entry may belong to another user. Failing to remove it must not stop a build.
    return false;
  } finally {
    lock?.release();
  }
}

/** Removes unfinished entries, then the least recently used ones until the cache fits its limit. */
async function pruneCache(): Promise<void> {
  const kept: { entry: string; usedMs: number; bytes: number }[] = [];
  for (const entry of KINDS.flatMap(cacheEntries)) {
    const isLeftOver = (): boolean =>
      existsSync(join(entry, UNFINISHED)) || entry.endsWith(".partial");
    if (isLeftOver() && removeEntry(entry, isLeftOver)) continue;
    const usedMs = lstatSync(entry, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    kept.push({ entry, usedMs, bytes: bytesIn(entry) });
    // Yield to the event loop, so that a web server in this process can still answer requests.
    await setImmediate();
  }
  let total = kept.reduce((sum, { bytes }) => sum + bytes, 0);
  for (const { entry, bytes } of kept.toSorted((a, b) => a.usedMs - b.usedMs))
    if (total > MAX_CACHE_BYTES && removeEntry(entry)) total -= bytes;
}

export function entryHolding(path: string): string | undefined {
  const parent = dirname(path);
  if (KINDS.some((kind) => parent === cacheEntry(kind, ""))) return path;
  return basename(parent) === "" ? undefined : entryHolding(parent);
}
