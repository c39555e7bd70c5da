import type { Progress } from "./progress.js";

export interface RunHooks {
  /** Aborting stops the run. Finished games are kept, and the status is `interrupted`. */
  readonly signal?: AbortSignal;
  /** Called once before the first game, and then whenever games have been stored. */
  readonly onProgress?: (progress: Progress) => void;
  /** Called with a warning about anything that may make the results misleading. */
  readonly onWarning?: (message: string) => void;
  /** Called with a line about the progress of work that plays no games, such as a fit. */
  readonly onStatus?: (line: string) => void;
  /** Called with a line that announces a step of a longer job. */
  readonly onNotice?: (line: string) => void;
  /**
   * If true, wait for a locked database and do not fail. Jobs set this after their first step.
   * @internal
   */
  readonly waitsForLock?: boolean;
}
