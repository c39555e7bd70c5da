import { RATING_SETTINGS, ratingList } from "../../library/database.js";
import type { Command } from "../command.js";
import { DATABASE_FLAG, runsIn } from "../database.js";
import { formatFlag, readFlags, warnOfUnused } from "../flags.js";
import { RATING_FORMATS } from "../text/ratings.js";

const SETTINGS = { ...RATING_SETTINGS, ...formatFlag(["text", "csv", "markdown"]) };
const { variant, mix, ...listFlags } = SETTINGS;

export const command: Command = {
  operands: "[RUN...]",
  flags: {
    "Games (by default, all runs with the variant and the limit of the latest)": {
      variant,
      mix,
      ...DATABASE_FLAG,
    },
    List: listFlags,
  },
  examples: [
    ["ratings --anchor v1", "every version, relative to the first"],
    ["ratings --anchor v1 --anchor-elo 2000", "the same, with v1 fixed at 2000"],
    ["ratings 4 7 nightly --format csv", "three runs, for a spreadsheet"],
  ],
  run: async (call) => {
    const { format, ...request } = readFlags(SETTINGS, call);
    if (call.json) warnOfUnused(call, ["format"], "with --json");
    const list = await ratingList({ ...request, ...runsIn(call) });
    return { data: list, text: RATING_FORMATS[format](list) };
  },
};
