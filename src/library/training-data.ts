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
  /** Numbers or names. By default all self-play, or without any, all games. */
  readonly runs?: readonly (number | string)[];
  readonly variant?: Variant;
  /** Drop this many plies from the start of each game, counting the opening. */
  readonly skipPlies?: number;
  readonly minPieces?: number;
  /** Drop positions whose score, of either sign, is larger. A man is 100. */
  readonly maxScore?: number;
  readonly unique?: boolean;
  /** The share to keep, above 0 and up to 1. */
  readonly sample?: number;
  readonly shuffle?: boolean;
  /** For the sample and the order. 0 by default. */
  readonly seed?: number;
  /** An engine, as on the command line, whose search replaces each score. */
  readonly rescore?: string;
  readonly nodes?: number;
  readonly depth?: number;
  /** In seconds. */
  readonly movetime?: number;
  /** Copies of the `rescore` engine. One for each core by default. */
  readonly concurrency?: number;
  /** The promise rejects with the signal's reason, and no file is written. */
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

/** Writes the quiet positions of stored games as training data. The file is whole or absent. */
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
