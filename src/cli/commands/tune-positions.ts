import { setting } from "../../input/setting.js";
import { text } from "../../input/values.js";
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
import { flagName, type Command } from "../command.js";
import { withDatabase } from "../database.js";
import { DATABASE_FLAG, FORCE_FLAG, readFlags } from "../flags.js";
import { interruption } from "../interrupt.js";
import { StatusArea } from "../status-area.js";
import { positionsProgressText, positionsText } from "../text/positions.js";
import { GAME_CHOICE_SETTINGS, RUNS_FLAG } from "../tuning.js";

const OUTPUT_SETTINGS = {
  out: setting(text, {
    value: "FILE",
    prints: true,
    about: "where to write; all but npy is gzipped if it ends in .gz",
  }),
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
      "a few, with better scores",
    ],
  ],
  run: (call) => {
    const { out, force, runs, ...settings } = readFlags(
      { ...OUTPUT_SETTINGS, ...GAME_CHOICE_SETTINGS, ...POSITIONS_SETTINGS },
      call,
    );
    if (out === undefined) throw new InputError("name the file to write with --out");
    const output = checkedOutput({ file: out, force });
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
