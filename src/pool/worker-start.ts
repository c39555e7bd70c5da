import { workerData } from "piscina";
import { StopFlag } from "./stop-flag.js";

export interface WorkerStart<Setup> {
  readonly setup: Setup;
  readonly stopMemory: SharedArrayBuffer;
}

/** Inside a pool's thread: what the pool was created with, and its stop flag. */
export function workerStart<Setup>(): WorkerStart<Setup> & { stop: StopFlag } {
  const start: WorkerStart<Setup> = workerData;
  return { ...start, stop: new StopFlag(start.stopMemory) };
}
