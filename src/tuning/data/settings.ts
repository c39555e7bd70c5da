// The settings of an export, as the command line and the library both take them.

import type * as z from "zod";
import { poolOf, SEARCH_LIMIT_KEYS } from "../../analysis/analyst-pool.js";
import { FILTER_SETTINGS } from "../../archive/game-filter.js";
import { refuseEngineFiles } from "../../engines/definitions/input-files.js";
import { LIMIT_SETTINGS } from "../../engines/limit.js";
import { numberWhere, oneOf, text, truth, wholeNumber } from "../../input/values.js";
import { MAX_SEED } from "../../openings/seeds.js";
import { VARIANTS } from "../../rules/variant.js";
import { CONCURRENCY, DEFAULTS } from "../../run/run-options.js";
import type { Store } from "../../store/store.js";
import { InputError, quoted } from "../../system/errors.js";
import type { Output } from "../../system/output-file.js";
import { chooseGames } from "../training-games.js";
import { POSITION_FORMATS, type PositionsReport } from "./report.js";
import { exportPositions, type PositionsRequest } from "./export-positions.js";
import { LARGEST_SCORE } from "./records.js";

const { tc: _tc, ...SEARCH_LIMITS } = LIMIT_SETTINGS;
const { forfeits: _forfeits, ...GAME_FILTERS } = FILTER_SETTINGS;

export const POSITIONS_SETTINGS = {
  format: oneOf("format", POSITION_FORMATS).optional(),
  variant: oneOf("variant", VARIANTS).optional(),
  ...GAME_FILTERS,
  skipPlies: wholeNumber(0, 65_535).optional(),
  minPieces: wholeNumber(0, 40).optional(),
  maxScore: wholeNumber(0, LARGEST_SCORE).optional(),
  unique: truth.optional(),
  sample: numberWhere("a share above 0 and up to 1", (share) => share > 0 && share <= 1).optional(),
  shuffle: truth.optional(),
  seed: wholeNumber(0, MAX_SEED).optional(),
  rescore: text.optional(),
  ...SEARCH_LIMITS,
  concurrency: CONCURRENCY,
};

type Settings = z.output<z.ZodObject<typeof POSITIONS_SETTINGS>>;

interface Caller extends Pick<PositionsRequest, "signal" | "onProgress"> {
  readonly output: Output;
  readonly runs?: readonly string[];
  /** What the user calls a setting. */
  readonly nameOf: (key: keyof Settings) => string;
  readonly onWarning?: (message: string) => void;
}

function checkCombination(settings: Settings, { output, nameOf, onWarning }: Caller): void {
  const out = output.file;
  const { format, rescore, termination = [], result = [] } = settings;
  const unplayed = [...termination, ...result].find(
    (kind) => !["normal", "adjudication", "2-0", "1-1", "0-2"].includes(kind),
  );
  if (unplayed !== undefined) {
    throw new InputError(
      `${nameOf(unplayed === "*" ? "result" : "termination")}: ${quoted(unplayed)} finds no positions, since only games that were played out have a result to learn from`,
    );
  }

  const limit = SEARCH_LIMIT_KEYS.find((key) => settings[key] !== undefined);
  if (rescore === undefined && limit !== undefined)
    throw new InputError(`${nameOf(limit)} has no effect without ${nameOf("rescore")}`);
  if (rescore !== undefined && (format ?? "text") === "text" && settings.maxScore === undefined) {
    throw new InputError(
      `${nameOf("rescore")} has no effect on text, which holds no scores; set ${nameOf("format")} to csv or npy`,
    );
  }
  if (rescore === undefined && settings.concurrency !== undefined)
    onWarning?.(`${nameOf("concurrency")} has no effect without ${nameOf("rescore")}`);
  if (
    settings.seed !== undefined &&
    settings.shuffle !== true &&
    (settings.sample ?? rescore) === undefined
  )
    onWarning?.(
      `${nameOf("seed")} has no effect without ${nameOf("shuffle")} or ${nameOf("sample")}`,
    );

  const ending = /\.(csv|npy)(\.gz)?$/i.exec(out)?.[1]?.toLowerCase();
  if (format === undefined && ending !== undefined)
    onWarning?.(`${out} gets the text format; for ${ending}, set ${nameOf("format")} to ${ending}`);
}

/** `exportPositions`, for settings that a user has given. */
export async function exportWithSettings(
  store: Store,
  settings: Settings,
  caller: Caller,
): Promise<PositionsReport> {
  const { output, runs, signal, onProgress, onWarning } = caller;
  checkCombination(settings, caller);
  const rescore =
    settings.rescore === undefined
      ? undefined
      : await poolOf(settings.rescore, settings, { nodes: DEFAULTS.nodes }, caller);
  if (rescore !== undefined) refuseEngineFiles(output, rescore.engine);
  const games = { ...chooseGames(store, runs, settings.variant), filter: settings };
  const format = settings.format ?? "text";
  const report = await exportPositions(store, games, {
    ...settings,
    out: output,
    format,
    rescore,
    signal,
    onProgress,
    onWarning,
  });

  if (report.positions === 0) onWarning?.("no position was kept");
  else if (rescore !== undefined && report.unscored === report.positions)
    onWarning?.(`${rescore.engine.player.name} gave no score for any position`);
  return report;
}
