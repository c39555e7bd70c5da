import type { ReviewReport } from "../analysis/review/report.js";
import {
  REVIEW_SETTINGS,
  reviewRuns,
  type ReviewProgress,
} from "../analysis/review/review-games.js";
import { read, table } from "../input/values.js";
import type { Variant } from "../rules/variant.js";
import type { GameFilter } from "../store/finding/filter.js";
import { withStore, type Store } from "../store/store.js";
import type { DatabaseOptions } from "./database.js";
import { callback, DATABASE, runFinder, RUNS, SIGNAL } from "./options.js";

/** The flags of `damarena review`. Without a limit, each search has 100,000 nodes. */
export interface ReviewOptions extends DatabaseOptions, GameFilter {
  /** Run numbers or names. The default is the latest run. */
  readonly runs?: readonly (number | string)[];
  readonly allRuns?: boolean;
  /** Only the games of this variant. */
  readonly variant?: Variant;
  /** The reviewing engine, as on the command line. The default is `neural:tablebase=4`. */
  readonly judge?: string;
  readonly nodes?: number;
  readonly depth?: number;
  /** In seconds. */
  readonly movetime?: number;
  /** How many copies of the reviewing engine run at once. The default is one for each core. */
  readonly concurrency?: number;
  /** Aborting rejects the promise with the signal's reason. Finished reviews are kept. */
  readonly signal?: AbortSignal;
  /** Called at the start, and after each game. */
  readonly onProgress?: (progress: ReviewProgress) => void;
  readonly onWarning?: (message: string) => void;
}

const REVIEW = table({
  db: DATABASE,
  runs: RUNS,
  ...REVIEW_SETTINGS,
  signal: SIGNAL,
  onProgress: callback<ReviewProgress>(),
  onWarning: callback<string>(),
});

/** Reviews stored games with an engine, and stores the reviews. Existing reviews are reused. */
export async function reviewGames(options: ReviewOptions = {}): Promise<ReviewReport> {
  const { db, runs, signal, onProgress, onWarning, ...settings } = read(REVIEW, options);
  const runsIn = runFinder(runs, settings.allRuns);
  signal?.throwIfAborted();
  const caller = { nameOf: (key: string) => key, signal, onProgress, onWarning };
  const review = (store: Store): Promise<ReviewReport> =>
    reviewRuns(store, runsIn(store), settings, caller);
  return withStore(db, "write", review, onWarning);
}
