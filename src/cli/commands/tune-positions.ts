import { TEXEL_SETTINGS } from "../../jobs/kinds/texel.js";
import { DEFAULTS } from "../../run/run-options.js";
import { InputError } from "../../system/errors.js";
import { checkedOutput } from "../../system/output-file.js";
import {
  exportWithSettings,
  GAME_SELECTION,
  POSITION_SELECTION,
  POSITIONS_SETTINGS,
  RESCORE_SETTINGS,
} from "../../tuning/data/settings.js";
import { asTyped, type Command } from "../command.js";
import { DATABASE_FLAG, withDatabase } from "../database.js";
import { readFlags } from "../flags.js";
import { interruption } from "../interrupt.js";
import { FORCE_FLAG, outFlag } from "../output.js";
import { showProgress, warn } from "../status-area.js";
import { positionsProgressText, positionsText } from "../text/positions.js";

const RUNS_FLAG = { runs: TEXEL_SETTINGS.runs };

const OUTPUT_SETTINGS = {
  out: outFlag(
    "the file to write; it is gzipped if its name ends in .gz, except in the npy format",
  ),
  format: POSITIONS_SETTINGS.format,
  ...FORCE_FLAG,
};

export const command: Command = {
  operands: "",
  flags: {
    Output: OUTPUT_SETTINGS,
    Games: { ...RUNS_FLAG, ...GAME_SELECTION, ...DATABASE_FLAG },
    "Positions (the quiet ones after the opening)": POSITION_SELECTION,
    [`New scores (${DEFAULTS.nodes} nodes by default)`]: RESCORE_SETTINGS,
  },
  examples: [
    ["tune positions --out positions.txt", "for your own program to turn into features"],
    ["tune positions --format npy --unique --shuffle --out train.npy", "for a neural net"],
    [
      "tune positions --format csv --sample 0.01 --rescore neural --depth 8 --out deep.csv",
      "a small sample, with scores from a deeper search",
    ],
  ],
  run: (call) => {
    const { out, force, runs, ...settings } = readFlags(
      { ...OUTPUT_SETTINGS, ...RUNS_FLAG, ...POSITIONS_SETTINGS },
      call,
    );
    if (out === undefined) throw new InputError("name the file to write with --out");
    const output = checkedOutput({ file: out, force });
    return withDatabase(call, "read", async (store) => {
      const data = await exportWithSettings(store, settings, {
        output,
        runs,
        nameOf: asTyped,
        signal: interruption(),
        onWarning: warn,
        onProgress: (progress) => showProgress(() => [positionsProgressText(progress)]),
      });
      return { data, text: positionsText(data) };
    });
  },
};
