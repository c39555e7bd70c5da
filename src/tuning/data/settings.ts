// The settings of an export, as the command line and the library both take them.

import { poolOf, SEARCH_LIMIT_KEYS } from "../../analysis/analyst-pool.js";
import { FILTER_SETTINGS } from "../../archive/game-filter.js";
import { refuseEngineFiles } from "../../engines/definitions/input-files.js";
import { SEARCH_LIMITS } from "../../engines/limit.js";
import { isForfeit, REASON_NAMES } from "../../game/ending.js";
import { setting, withHelp, type ValuesOf } from "../../input/setting.js";
import { numberWhere, oneOf, text, truth, wholeNumber } from "../../input/values.js";
import { MAX_SEED } from "../../openings/seeds.js";
import { CONCURRENCY, DEFAULTS } from "../../run/run-options.js";
import type { Store } from "../../store/store.js";
import { InputError, quoted } from "../../system/errors.js";
import type { Output } from "../../system/output-file.js";
import { chooseGames } from "../training-games.js";
import { POSITION_FORMATS, type PositionsReport } from "./report.js";
import { exportPositions, type PositionsRequest } from "./export-positions.js";
import { LARGEST_SCORE } from "./records.js";

const { forfeits: _forfeits, ...filters } = FILTER_SETTINGS;
const PLAYED_OUT_REASONS = REASON_NAMES.filter((reason) => !isForfeit(reason));
const share = numberWhere("a share above 0 and up to 1", (value) => value > 0 && value <= 1);

export const GAME_SELECTION = {
  ...filters,
  result: withHelp(filters.result, "only games with this result: 2-0, 1-1 or 0-2", [
    "2-0",
    "1-1",
    "0-2",
  ]),
  termination: withHelp(
    filters.termination,
    "only games with this Termination tag in PDN: normal or adjudication",
    ["normal", "adjudication"],
  ),
  reason: withHelp(
    filters.reason,
    "only games that ended for this reason, such as repetition or resignation",
    PLAYED_OUT_REASONS,
  ),
};

export const POSITION_SELECTION = {
  skipPlies: setting(wholeNumber(0, 65_535), {
    value: "N",
    about: "drop this many plies from the start of each game, counting the opening",
  }),
  minPieces: setting(wholeNumber(0, 40), {
    value: "N",
    about: "drop positions with fewer pieces on the board",
  }),
  maxScore: setting(wholeNumber(0, LARGEST_SCORE), {
    value: "N",
    about: "drop positions whose score is above N or below -N; a man is 100",
  }),
  unique: setting(truth, { about: "keep only the first copy of each position" }),
  sample: setting(share, {
    value: "SHARE",
    about: "keep a random share of the positions, from 0 to 1",
  }),
  shuffle: setting(truth, { about: "write the positions in a random order" }),
  seed: setting(wholeNumber(0, MAX_SEED), {
    value: "N",
    about: "the random seed for --sample and --shuffle; 0 by default",
  }),
};

export const RESCORE_SETTINGS = {
  rescore: setting(text, {
    value: "ENGINE",
    about: "replace each score with one from this engine's search",
  }),
  ...SEARCH_LIMITS,
  concurrency: CONCURRENCY,
};

export const POSITIONS_SETTINGS = {
  format: setting(oneOf("format", POSITION_FORMATS), {
    value: "NAME",
    about:
      'text (the default) is "RESULT GROUP FEN"; scored adds the score, csv and npy also the ply and move',
  }),
  ...GAME_SELECTION,
  ...POSITION_SELECTION,
  ...RESCORE_SETTINGS,
};

type Settings = ValuesOf<typeof POSITIONS_SETTINGS>;

interface Caller extends Pick<PositionsRequest, "signal" | "onProgress" | "onWarning"> {
  readonly output: Output;
  readonly runs?: readonly string[];
  /** Returns a setting's name as the user writes it, for messages. */
  readonly nameOf: (key: keyof Settings) => string;
}

function checkCombination(settings: Settings, { output, nameOf, onWarning }: Caller): void {
  const out = output.file;
  const { format, rescore } = settings;
  for (const key of ["termination", "result", "reason"] as const) {
    const unplayed = settings[key]?.find((name) => !GAME_SELECTION[key].choices?.includes(name));
    if (unplayed !== undefined) {
      throw new InputError(
        `${nameOf(key)}: ${quoted(unplayed)} finds no positions, since only games that were played out have a result to learn from`,
      );
    }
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

/** Validates a user's settings, and calls `exportPositions`. */
export async function exportWithSettings(
  store: Store,
  settings: Settings,
  caller: Caller,
): Promise<PositionsReport> {
  const { output, runs, onWarning } = caller;
  checkCombination(settings, caller);
  const rescore =
    settings.rescore === undefined
      ? undefined
      : await poolOf(settings.rescore, settings, { nodes: DEFAULTS.nodes }, caller);
  if (rescore !== undefined) refuseEngineFiles(output, rescore.engine);
  const games = { ...chooseGames(store, runs, settings.variant), filter: settings };
  const request = {
    ...settings,
    ...caller,
    out: output,
    format: settings.format ?? "text",
    rescore,
  };
  const report = await exportPositions(store, games, request);

  if (report.positions === 0) onWarning?.("no position was kept");
  else if (rescore !== undefined && report.unscored === report.positions)
    onWarning?.(`${rescore.engine.player.name} gave no score for any position`);
  return report;
}
