import { fileName, read, table, truth } from "../input/values.js";
import type { Variant } from "../rules/variant.js";
import type { GameFilter } from "../store/finding/filter.js";
import { withStore } from "../store/store.js";
import { checkedOutput } from "../system/output-file.js";
import type { PositionFormat, PositionsProgress, PositionsReport } from "../tuning/data/report.js";
import { exportWithSettings, POSITIONS_SETTINGS } from "../tuning/data/settings.js";
import type { DatabaseOptions } from "./database.js";
import { callback, DATABASE, RUNS, SIGNAL } from "./options.js";

/** The flags of `damarena tune positions`. */
export interface ExportPositionsOptions extends DatabaseOptions, Omit<GameFilter, "forfeits"> {
  /** The file to write. Text and CSV are gzipped if it ends in `.gz`. */
  readonly out: string;
  /** `text` by default. */
  readonly format?: PositionFormat;
  /** Replace the file if it exists. */
  readonly force?: boolean;
  /** Run numbers or names. By default all self-play runs, or else all runs except those of `rate`. */
  readonly runs?: readonly (number | string)[];
  readonly variant?: Variant;
  /** Skip this many plies at the start of each game, including the opening's plies. */
  readonly skipPlies?: number;
  readonly minPieces?: number;
  /** Skip positions whose absolute score is larger than this. One man is worth 100. */
  readonly maxScore?: number;
  readonly unique?: boolean;
  /** The fraction of the positions to keep, above 0 and at most 1. */
  readonly sample?: number;
  readonly shuffle?: boolean;
  /** The random seed for `sample` and `shuffle`. The default is 0. */
  readonly seed?: number;
  /** An engine, as on the command line, that searches each position to replace its stored score. */
  readonly rescore?: string;
  readonly nodes?: number;
  readonly depth?: number;
  /** In seconds. */
  readonly movetime?: number;
  /** How many copies of the `rescore` engine run at once. The default is one for each core. */
  readonly concurrency?: number;
  /** Aborting this signal rejects the promise with the signal's reason, and no file is written. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: PositionsProgress) => void;
  readonly onWarning?: (message: string) => void;
}

const EXPORT = table({
  out: fileName,
  force: truth.default(false),
  db: DATABASE,
  runs: RUNS,
  ...POSITIONS_SETTINGS,
  signal: SIGNAL,
  onProgress: callback<PositionsProgress>(),
  onWarning: callback<string>(),
});

/** Writes the quiet positions of stored games as training data. It never leaves a partial file. */
export async function exportPositions(options: ExportPositionsOptions): Promise<PositionsReport> {
  const { db, force, out, runs, signal, onProgress, onWarning, ...settings } = read(
    EXPORT,
    options,
  );
  const output = checkedOutput({ file: out, force, forceName: "force" });
  return withStore(db, "read", (store) =>
    exportWithSettings(store, settings, {
      output,
      runs,
      nameOf: (key) => key,
      signal,
      onProgress,
      onWarning,
    }),
  );
}
