// Retries a write while another program has locked the database, so that finished games are not lost.

import { setTimeout as sleep } from "node:timers/promises";
import { isLocked } from "../system/sqlite.js";
import type { Store } from "./store.js";

export const LOCK_TIMEOUT_MS = 10 * 60_000;
export const LOCK_WARNING_MS = 1000;
const RETRY_MS = 50;

export interface Waiting {
  readonly signal?: AbortSignal;
  readonly onWarning?: (message: string) => void;
}

/** Like `store.write`, but throws at once if the database is locked. */
export function writeAtOnce<T>(store: Store, change: () => T): T {
  const usualMs = store.busyTimeoutMs;
  store.busyTimeoutMs = 0;
  try {
    return store.write(change);
  } finally {
    store.busyTimeoutMs = usualMs;
  }
}

/** Like `store.write`, but retries a locked database until `LOCK_TIMEOUT_MS` or an abort. */
export async function writeWhenUnlocked<T>(
  store: Store,
  change: () => T,
  { signal, onWarning }: Waiting,
): Promise<T> {
  const startMs = performance.now();
  for (let warned = false; ; await sleep(RETRY_MS)) {
    try {
      return writeAtOnce(store, change);
    } catch (error) {
      const lockedMs = performance.now() - startMs;
      const timeoutMs = signal?.aborted === true ? LOCK_WARNING_MS : LOCK_TIMEOUT_MS;
      if (!isLocked(error) || lockedMs >= timeoutMs) throw error;
      if (warned || lockedMs < LOCK_WARNING_MS) continue;
      warned = true;
      onWarning?.(`${store.file} is locked; waiting until it is free`);
    }
  }
}
