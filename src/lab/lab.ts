// A lab is a server that queues and plays the tests that its members submit. It has a database of
// tests, an executor that plays games, and a scheduler that gives tests to the executor.

import { lockLab } from "../store/run-lock.js";
import { withStore, type Store } from "../store/store.js";
import type { Caps } from "./caps.js";
import { ownThreads } from "./own-threads.js";
import { Scheduler, type SchedulerHooks } from "./scheduler.js";
import type { LabExecutor } from "./executor.js";

export interface LabOptions extends SchedulerHooks {
  readonly db: string;
  /** The URL of the workers' queue. Without one, the lab plays on its own `threads`. */
  readonly queue?: string;
  readonly threads: number;
  readonly caps: Caps;
}

export interface Lab {
  readonly store: Store;
  readonly caps: Caps;
  readonly executor: LabExecutor;
  /** No test is played until the scheduler's `run` is called. */
  readonly scheduler: Scheduler;
}

/** BullMQ is loaded only for a lab with a queue. */
async function executorFor({ queue, threads }: LabOptions): Promise<LabExecutor> {
  if (queue === undefined) return ownThreads(threads);
  return (await import("./queue-workers.js")).queueWorkers(queue);
}

/** Opens a lab while `use` runs. Only one process at a time can run a lab on a database. */
export function withLab<T>(options: LabOptions, use: (lab: Lab) => Promise<T>): Promise<T> {
  return withStore(
    options.db,
    "create",
    async (store) => {
      const lock = lockLab(store);
      let executor: LabExecutor | undefined;
      try {
        executor = await executorFor(options);
        const scheduler = new Scheduler(store, executor, options);
        return await use({ store, caps: options.caps, executor, scheduler });
      } finally {
        executor?.close();
        lock.release();
      }
    },
    options.warn,
  );
}
