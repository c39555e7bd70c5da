import { workerData } from "piscina";
import { reportChildrenToPool } from "./children.js";
import { StopFlag } from "./stop-flag.js";

export interface WorkerStart<Setup> {
  readonly setup: Setup;
  readonly stopMemory: SharedArrayBuffer;
  readonly started: Int32Array;
}

/** Call this inside a pool's thread. It returns the pool's setup, its stop flag, and the thread's number. */
export function workerStart<Setup>(): WorkerStart<Setup> & { stop: StopFlag; number: number } {
  const start: WorkerStart<Setup> = workerData;
  reportChildrenToPool();
  return {
    ...start,
    stop: new StopFlag(start.stopMemory),
    number: Atomics.add(start.started, 0, 1),
  };
}
