import { oneOf } from "../../input/values.js";
import { RATING_SETTINGS, ratingList } from "../../library/database.js";
import { MIXES } from "../../results/rated-games.js";
import { RATING_KEYS } from "../../results/rated-players.js";
import { VARIANTS } from "../../rules/variant.js";
import type { Command } from "../command.js";
import { databaseOf } from "../database.js";
import { DATABASE_FLAG, readFlags } from "../flags.js";
import { RATING_FORMATS } from "../text/ratings.js";
import { warnOfUnused } from "../unused-flags.js";

const FORMATS = ["text", "csv", "markdown"] as const;

const SETTINGS = {
  ...RATING_SETTINGS,
  format: oneOf("format", FORMATS).default("text"),
};

export const command: Command = {
  operands: "[RUN...]",
  flags: {
    "Games (by default, all runs with the variant and the limit of the latest)": {
      variant: { value: "NAME", choices: VARIANTS, about: "only this variant" },
      mix: {
        value: "KINDS",
        repeated: "commas",
        choices: MIXES,
        about: `also rate ${MIXES.join(", ")}`,
      },
      ...DATABASE_FLAG,
    },
    List: {
      anchor: {
        value: "NAME",
        about: "the player whose rating is fixed, such as v1 or dev@COMMIT; by default the mean is",
      },
      anchorElo: { value: "N", about: "the rating of the anchor, or of the mean (default 0)" },
      minGames: {
        value: "N",
        about: "list only players with so many games; all games still count",
      },
      by: {
        value: "KIND",
        choices: RATING_KEYS,
        about: "identity (the default), or name: a build under two names is then two players",
      },
      format: { value: "NAME", choices: FORMATS, about: "text (the default), csv or markdown" },
    },
  },
  examples: [
    ["ratings --anchor v1", "every version, relative to the first"],
    ["ratings --anchor v1 --anchor-elo 2000", "the same on a scale that lasts"],
    ["ratings 4 7 nightly --format csv", "three runs, for a spreadsheet"],
  ],
  run: async (call) => {
    const { format, ...request } = readFlags(SETTINGS, call);
    if (call.json) warnOfUnused(call, ["format"], "with --json");
    const runs = call.operands.length > 0 ? call.operands : undefined;
    const list = await ratingList({ ...request, runs, db: databaseOf(call) });
    return { data: list, text: RATING_FORMATS[format](list) };
  },
};
