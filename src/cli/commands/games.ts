import { setting } from "../../input/setting.js";
import { findGames, LIST_LIMIT } from "../../library/finding.js";
import { InputError } from "../../system/errors.js";
import type { Command } from "../command.js";
import { databaseOf } from "../database.js";
import { RUN_GAMES_FLAGS, RUN_GAMES_SETTINGS } from "../filter-flags.js";
import { formatFlag, readFlags } from "../flags.js";
import { StatusArea } from "../status-area.js";
import { gamesCsv, gamesText, indexProgressText } from "../text/games.js";
import { warnOfUnused } from "../unused-flags.js";

const TEXT_GAMES = 50;

const SETTINGS = {
  limit: setting(LIST_LIMIT, {
    value: "N",
    about: `list only so many; ${TEXT_GAMES} as text, and otherwise all`,
  }),
  ...formatFlag(["text", "csv"]),
};

export const command: Command = {
  operands: "[RUN...]",
  flags: { ...RUN_GAMES_FLAGS, List: SETTINGS },
  examples: [
    ["games --engine dev --outcome lost --max-plies 60", "its quick losses in the latest run"],
    ["games --all-runs --fen W:W28,32,33:B13,18,19 --format csv", "all that reach a position"],
  ],
  run: async (call) => {
    const { format, limit, ...filter } = readFlags({ ...RUN_GAMES_SETTINGS, ...SETTINGS }, call);
    if (filter.allRuns === true && call.operands.length > 0)
      throw new InputError("give either runs or --all-runs");
    if (call.json) warnOfUnused(call, ["format"], "with --json");
    const area = new StatusArea();
    const found = await findGames({
      ...filter,
      db: databaseOf(call),
      runs: call.operands.length > 0 ? call.operands : undefined,
      limit: limit ?? (call.json || format === "csv" ? undefined : TEXT_GAMES),
      onProgress: (progress) => area.update(() => [indexProgressText(progress)]),
    }).finally(() => area.clear());
    if (found.count === 0 && filter.allRuns !== true && call.operands.length === 0)
      area.warn("no games of the latest run match; --all-runs looks in every run");
    if (call.json) return { data: found, text: "" };
    return { data: found, text: format === "csv" ? gamesCsv(found) : gamesText(found) };
  },
};
