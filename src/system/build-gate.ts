// A build may use every core, so builds and timed games take turns in this process. A turn ends
// when all its work has finished. No new work joins a turn once the other activity is waiting, so
// neither can starve.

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
 * Runs `work` after the running timed games have ended, and delays new ones until it is done.
 * Builds may overlap, but `work` must not wait for a later call, which may be queued behind games.
 * `signal` aborts only the wait.
 */
export function whileBuilding<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  return inTurn("build", work, signal);
}

/** The counterpart of `whileBuilding`, for `work` that plays games on a clock. */
export function whileOnClock<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  return inTurn("timed games", work, signal);
}
