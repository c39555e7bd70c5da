// A build may use every core, so builds and timed games must not run at the same time in this
// process. They take turns, and a turn ends when all its work has finished. While one activity is
// waiting, the other starts no new work, so neither waits forever.

type Activity = "build" | "timed games";

let current: Activity = "timed games";
let active = 0;
/** The callbacks of waiting work, which are called when their activity's turn begins. */
const waiting: Record<Activity, Set<() => void>> = { build: new Set(), "timed games": new Set() };

function otherThan(activity: Activity): Activity {
  return activity === "build" ? "timed games" : "build";
}

function admitWaiting(): void {
  if (active === 0 && waiting[otherThan(current)].size > 0) current = otherThan(current);
  else if (waiting[otherThan(current)].size > 0) return;
  for (const admit of waiting[current]) admit();
}

async function inTurn<T>(
  activity: Activity,
  work: () => Promise<T>,
  signal: AbortSignal | undefined,
): Promise<T> {
  signal?.throwIfAborted();
  await new Promise<void>((resolve, reject) => {
    const giveUp = (): void => {
      waiting[activity].delete(admit);
      reject(signal?.reason);
      admitWaiting();
    };
    const admit = (): void => {
      waiting[activity].delete(admit);
      signal?.removeEventListener("abort", giveUp);
      active++;
      resolve();
    };
    signal?.addEventListener("abort", giveUp, { once: true });
    waiting[activity].add(admit);
    admitWaiting();
  });
  try {
    return await work();
  } finally {
    active--;
    admitWaiting();
  }
}

/**
 * Runs `work` after the current timed games have ended, and delays new games until it is done.
 * Several builds may run at once. `work` must not wait for a later call of this function, because
 * that call may be queued behind games. `signal` aborts only the waiting.
 */
export function whileBuilding<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  return inTurn("build", work, signal);
}

/** The counterpart of `whileBuilding`, for `work` that plays games on a clock. */
export function whileOnClock<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  return inTurn("timed games", work, signal);
}
