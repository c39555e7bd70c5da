import { workerData } from "piscina";
import { reportChildrenToPool } from "./children.js";
import { StopFlag } from "./stop-flag.js";

export interface WorkerStart<Setup> {
  readonly setup: Setup;
  readonly stopMemory: SharedArrayBuffer;
  readonly started: Int32Array;
}

/** Returns the pool's setup and stop flag, and this thread's number. Call it in a pool thread. */
export function workerStart<Setup>(): WorkerStart<Setup> & { stop: StopFlag; number: number } {
  const start: WorkerStart<Setup> = workerData;
  reportChildrenToPool();
  return {
    ...start,
    stop: new StopFlag(start.stopMemory),
    number: Atomics.add(start.started, 0, 1),
  };
}
