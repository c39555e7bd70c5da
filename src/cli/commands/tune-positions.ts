import { text, truth } from "../../input/values.js";
import { DEFAULTS } from "../../run/run-options.js";
import { optimiseKernelsAtOnce } from "../../rules/kernel-file.js";
import { InputError } from "../../system/errors.js";
import { checkedOutput } from "../../system/output-file.js";
import { POSITION_FORMATS } from "../../tuning/data/report.js";
import { exportWithSettings, POSITIONS_SETTINGS } from "../../tuning/data/settings.js";
import { flagName, type Command } from "../command.js";
import { withDatabase } from "../database.js";
import { FILTER_FLAGS } from "../filter-flags.js";
import {
  CONCURRENCY_FLAG,
  DATABASE_FLAG,
  FORCE_FLAG,
  readFlags,
  SEARCH_FLAGS,
  VARIANT_FLAG,
} from "../flags.js";
import { interruption } from "../interrupt.js";
import { StatusArea } from "../status-area.js";
import { positionsProgressText, positionsText } from "../text/positions.js";
import { GAME_CHOICE_SETTINGS, RUNS_FLAG } from "../tuning.js";

const { forfeits: _, result, termination, ...otherFilters } = FILTER_FLAGS;

export const command: Command = {
  operands: "",
  flags: {
    Output: {
      out: {
        value: "FILE",
        prints: true,
        about: "where to write; all but npy is gzipped if it ends in .gz",
      },
      format: {
        value: "NAME",
        choices: POSITION_FORMATS,
        about:
          'text (the default) is "RESULT GROUP FEN"; scored adds the score, csv and npy also the ply and move',
      },
      ...FORCE_FLAG,
    },
    Games: {
      ...RUNS_FLAG,
      ...VARIANT_FLAG,
      result: { ...result, choices: ["2-0", "1-1", "0-2"], about: "only 2-0, 1-1 or 0-2" },
      termination: {
        ...termination,
        choices: ["normal", "adjudication"],
        about: "only normal or adjudication",
      },
      ...otherFilters,
      ...DATABASE_FLAG,
    },
    "Positions (the quiet ones after the opening)": {
      skipPlies: {
        value: "N",
        about: "drop a game's first so many, those of the opening included",
      },
      minPieces: { value: "N", about: "drop those with fewer pieces on the board" },
      maxScore: {
        value: "N",
        about: "drop those whose score, of either sign, is larger; a man is 100",
      },
      unique: { about: "keep only the first of those that are the same" },
      sample: { value: "SHARE", about: "keep about this share, chosen at random" },
      shuffle: { about: "write them in a random order" },
      seed: { value: "N", about: "for the sample and the order; 0 by default" },
    },
    [`New scores (${DEFAULTS.nodes} nodes by default)`]: {
      rescore: { value: "ENGINE", about: "replace each score by that of this engine's search" },
      ...SEARCH_FLAGS,
      ...CONCURRENCY_FLAG,
    },
  },
  examples: [
    ["tune positions --out positions.txt", "for your own program to turn into features"],
    ["tune positions --format npy --unique --shuffle --out train.npy", "for a neural net"],
    [
      "tune positions --format csv --sample 0.01 --rescore neural --depth 8 --out deep.csv",
      "a few, with better scores",
    ],
  ],
  rulesOnly: true,
  run: (call) => {
    const { out, force, runs, ...settings } = readFlags(
      {
        out: text.optional(),
        force: truth.default(false),
        ...GAME_CHOICE_SETTINGS,
        ...POSITIONS_SETTINGS,
      },
      call,
    );
    if (out === undefined) throw new InputError("name the file to write with --out");
    const output = checkedOutput({ file: out, force });
    if (settings.rescore !== undefined) optimiseKernelsAtOnce();
    return withDatabase(call, "read", async (store) => {
      const area = new StatusArea();
      const data = await exportWithSettings(store, settings, {
        output,
        runs,
        nameOf: (key) => `--${flagName(key)}`,
        signal: interruption(),
        onWarning: (message) => area.warn(message),
        onProgress: (progress) => area.update(() => [positionsProgressText(progress)]),
      }).finally(() => area.clear());
      return { data, text: positionsText(data) };
    });
  },
};
