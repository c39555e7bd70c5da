// Who plays a lab's games: its own threads, or the workers of a queue.

import type { ExecutorProvider } from "../run/executor.js";

export interface LabWorker {
  readonly name: string;
  readonly threads: number;
  /** Of `classic` on one thread, with all threads busy. */
  readonly nodesPerSecond: number;
  readonly gamesPerSecond: number;
}

export interface Workforce extends ExecutorProvider {
  readonly workers: readonly LabWorker[];
  /** Why no test can be played just now, through no fault of its own. */
  trouble(): Promise<string | undefined>;
  close(): void;
}
