// A lab's games are played either by its own threads or by the workers of a queue.

import type { ExecutorProvider } from "../run/executor.js";

export interface LabWorker {
  readonly name: string;
  readonly threads: number;
  /** The speed of the `classic` engine on one thread, while all threads are busy. */
  readonly nodesPerSecond: number;
  readonly gamesPerSecond: number;
}

export interface LabExecutor extends ExecutorProvider {
  readonly workers: readonly LabWorker[];
  /** The reason why no test can be played at present, such as a queue server that is down. */
  outage(): Promise<string | undefined>;
  close(): void;
}
