import { withPdnFiles } from "../analysis/review/pdn-files.js";
import type { ReviewReport } from "../analysis/review/report.js";
import {
  REVIEW_SETTINGS,
  reviewRuns,
  type ReviewCaller,
  type ReviewProgress,
} from "../analysis/review/review-games.js";
import { exportGames } from "../export/export-games.js";
import { encodingName } from "../input/encoding.js";
import type { ValuesOf } from "../input/setting.js";
import { fileName, listOf, read, table, truth } from "../input/values.js";
import type { Variant } from "../rules/variant.js";
import type { GameFilter } from "../store/finding/filter.js";
import type { GameKey } from "../store/games.js";
import type { Run } from "../store/runs.js";
import { withStore, type Store } from "../store/store.js";
import { InputError } from "../system/errors.js";
import { checkedOutput, checkWritable, writeText, type Output } from "../system/output-file.js";
import type { DatabaseOptions } from "./database.js";
import { callback, DATABASE, runFinder, RUNS, SIGNAL } from "./options.js";

/** The flags of `damarena review`. Without a limit, each search has 100,000 nodes. */
export interface ReviewOptions extends DatabaseOptions, GameFilter {
  /** Run numbers or names. The default is the latest run. */
  readonly runs?: readonly (number | string)[];
  readonly allRuns?: boolean;
  /** PDN files to review in place of runs. No database is used, and the reviews are not stored. */
  readonly files?: readonly string[];
  /** The text encoding of the files, if it is not detected correctly. */
  readonly encoding?: string;
  /** A file for the games as PDN, with the review's marks and better lines. */
  readonly out?: string;
  /** Whether `out` may replace an existing file. */
  readonly force?: boolean;
  /** Only the games of this variant. A game in a file has this variant if its tags name none. */
  readonly variant?: Variant;
  /** The reviewing engine, as on the command line. The default is `neural:tablebase=4`. */
  readonly judge?: string;
  readonly nodes?: number;
  readonly depth?: number;
  /** In seconds. */
  readonly movetime?: number;
  /** How many copies of the reviewing engine run at once. The default is one for each core. */
  readonly concurrency?: number;
  /** Aborting rejects the promise with the signal's reason. Finished reviews of runs are kept. */
  readonly signal?: AbortSignal;
  /** Called at the start, and after each game. */
  readonly onProgress?: (progress: ReviewProgress) => void;
  readonly onWarning?: (message: string) => void;
}

const REVIEW = table({
  db: DATABASE,
  runs: RUNS,
  files: listOf(fileName)
    .refine((files) => files.length > 0, "name at least one file, or leave this out")
    .optional(),
  encoding: encodingName.optional(),
  out: fileName.optional(),
  force: truth.optional(),
  ...REVIEW_SETTINGS,
  signal: SIGNAL,
  onProgress: callback<ReviewProgress>(),
  onWarning: callback<string>(),
});

/** @internal */
export interface ReviewRequest {
  readonly settings: ValuesOf<typeof REVIEW_SETTINGS>;
  readonly output: Output | undefined;
  readonly caller: ReviewCaller;
}

/**
 * Reviews the games that pass the filter, and writes them to the output, if there is one. Without
 * games, an existing output stays as it is.
 * @internal
 */
export async function reviewAndExport(
  store: Store,
  runs: readonly Run[],
  { settings, output, caller }: ReviewRequest,
): Promise<ReviewReport> {
  if (output !== undefined) checkWritable(output);
  const report = await reviewRuns(store, runs, settings, caller);
  if (output !== undefined && report.reviewed > 0)
    await writeText(output, exportGames(store, runs, settings).pieces, caller.signal);
  return report;
}

/** @internal */
export function reviewFiles(
  files: readonly string[],
  encoding: string | undefined,
  request: ReviewRequest,
): Promise<ReviewReport> {
  const { variant = "international" } = request.settings;
  const { signal, onWarning } = request.caller;
  const placeOf = ({ run, number }: GameKey): string => `game ${number + 1} of ${files[run - 1]}`;
  const caller = { ...request.caller, placeOf };
  return withPdnFiles(
    { files, variant, encoding, signal, onWarning, warnsOfSkipped: request.output !== undefined },
    async (store, runs, rejected) => ({
      ...(await reviewAndExport(store, runs, { ...request, caller })),
      rejected,
    }),
  );
}

/**
 * Reviews stored games or PDN files with an engine. Reviews of stored games are stored too, and
 * existing ones are reused.
 */
export async function reviewGames(options: ReviewOptions = {}): Promise<ReviewReport> {
  const { db, runs, files, encoding, out, force, signal, onProgress, onWarning, ...settings } =
    read(REVIEW, options);
  const runsIn = runFinder(runs, settings.allRuns);
  if (files !== undefined && (runs !== undefined || settings.allRuns === true))
    throw new InputError("give either files or runs");
  signal?.throwIfAborted();
  const output =
    out === undefined
      ? undefined
      : checkedOutput({ file: out, force, forceName: "force", inputs: files ?? runs });
  const caller = { nameOf: (key: string) => key, signal, onProgress, onWarning };
  const request = { settings, output, caller };
  if (files !== undefined) return reviewFiles(files, encoding, request);
  return withStore(
    db,
    "write",
    (store) => reviewAndExport(store, runsIn(store), request),
    onWarning,
  );
}
