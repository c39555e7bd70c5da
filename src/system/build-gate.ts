// A build may use every core, so builds and games on a clock take turns in this process. A turn ends
// when all who were admitted to it have finished. Once the other side is waiting, nobody more is
// admitted, so neither side can starve the other.

type Activity = "build" | "timed games";

let current: Activity = "timed games";
let active = 0;
/** Each is called when its turn begins. */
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
 * Waits for the running games on a clock to end, and holds new ones back until `work` is done. Builds
 * may overlap, but `work` must not wait for a later call, which may be queued behind games. `signal`
 * ends only the wait, with its reason.
 */
export function whileBuilding<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  return inTurn("build", work, signal);
}

/** The counterpart of `whileBuilding`, for `work` that plays games on a clock. */
export function whileOnClock<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  return inTurn("timed games", work, signal);
}
