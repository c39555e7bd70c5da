import { setImmediate as nextTurn } from "node:timers/promises";

/**
 * Waits until pending signals and output are delivered. Node delivers them in the event loop's poll
 * phase. The current iteration may be past that phase, so this waits for one more.
 */
export async function wholeTurn(): Promise<void> {
  await nextTurn();
  await nextTurn();
}

/** Lets the event loop run during long work, and throws the signal's reason if it has aborted. */
export async function checkpoint(signal?: AbortSignal): Promise<void> {
  await nextTurn();
  signal?.throwIfAborted();
}
