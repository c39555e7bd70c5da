// A lab's games are played either by its own threads or by the workers of a queue.

import type { PresentWorker } from "../cluster/presence.js";
import type { ExecutorProvider } from "../run/executor.js";

export interface LabExecutor extends ExecutorProvider {
  readonly workers: readonly PresentWorker[];
  /** The reason why no test can be played at present, such as a queue server that is down. */
  outage(): Promise<string | undefined>;
  close(): void;
}
