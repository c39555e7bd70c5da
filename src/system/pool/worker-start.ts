import { workerData } from "piscina";
import { reportChildrenToPool } from "./children.js";
import { StopFlag } from "./stop-flag.js";

export interface WorkerStart<Setup> {
  readonly setup: Setup;
  readonly stopMemory: SharedArrayBuffer;
  /** Counts the threads as they start. */
  readonly started: Int32Array;
}

/** Inside a pool's thread: what the pool was created with, its stop flag, and its number from 0. */
export function workerStart<Setup>(): WorkerStart<Setup> & { stop: StopFlag; number: number } {
  const start: WorkerStart<Setup> = workerData;
  reportChildrenToPool();
  return {
    ...start,
    stop: new StopFlag(start.stopMemory),
    number: Atomics.add(start.started, 0, 1),
  };
}
