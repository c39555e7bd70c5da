// A lab at work: its database, its workforce, and the scheduler between them.

import { lockLab } from "../store/run-lock.js";
import { withStore, type Store } from "../store/store.js";
import type { Caps } from "./caps.js";
import { ownThreads } from "./own-threads.js";
import { Scheduler, type SchedulerHooks } from "./scheduler.js";
import type { Workforce } from "./workforce.js";

export interface LabOptions extends SchedulerHooks {
  readonly db: string;
  /** The server of its workers. Without one it plays on `threads` of its own. */
  readonly queue?: string;
  readonly threads: number;
  readonly caps: Caps;
}

export interface Lab {
  readonly store: Store;
  readonly caps: Caps;
  readonly workforce: Workforce;
  /** It plays nothing until it is run. */
  readonly scheduler: Scheduler;
}

/** BullMQ is loaded only for a lab with a queue. */
async function workforceOf({ queue, threads }: LabOptions): Promise<Workforce> {
  if (queue === undefined) return ownThreads(threads);
  return (await import("./queue-workers.js")).queueWorkers(queue);
}

/** A database has one lab at a time. */
export function withLab<T>(options: LabOptions, use: (lab: Lab) => Promise<T>): Promise<T> {
  return withStore(
    options.db,
    "create",
    async (store) => {
      const lock = lockLab(store);
      let workforce: Workforce | undefined;
      try {
        workforce = await workforceOf(options);
        const scheduler = new Scheduler(store, workforce, options);
        return await use({ store, caps: options.caps, workforce, scheduler });
      } finally {
        workforce?.close();
        lock.release();
      }
    },
    options.warn,
  );
}
