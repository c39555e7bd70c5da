// The commands that search stored games.

import { EXPLORE_SETTINGS } from "../../analysis/explorer.js";
import type { IndexProgress } from "../../archive/finding/position-index.js";
import { ALL_RUNS, FILTER_SETTINGS } from "../../archive/game-filter.js";
import { setting } from "../../input/setting.js";
import { explorePosition, findGames, LIST_LIMIT } from "../../library/finding.js";
import { counted, whole } from "../../results/wording/numbers.js";
import type { Command } from "../command.js";
import { DATABASE_FLAG, runsIn } from "../database.js";
import { RUN_GAMES_FLAGS, wantsAllRuns } from "../filter-flags.js";
import { formatFlag, readFlags, warnOfUnused } from "../flags.js";
import { showProgress, warn } from "../status-area.js";
import { explorationText, gamesCsv, gamesText } from "../text/games.js";

const TEXT_GAMES = 50;

const SETTINGS = {
  limit: setting(LIST_LIMIT, {
    value: "N",
    about: `list at most N games; by default ${TEXT_GAMES} as text, and otherwise all`,
  }),
  ...formatFlag(["text", "csv"]),
};

function onProgress({ indexed, games }: IndexProgress): void {
  showProgress(() => [`Indexing positions: ${whole(indexed)} of ${counted(games, "game")}`]);
}

export const find: Command = {
  operands: "[RUN...]",
  flags: { ...RUN_GAMES_FLAGS, List: SETTINGS },
  examples: [
    ["games --engine dev --outcome lost --max-plies 60", "dev's quick losses in the latest run"],
    [
      "games --all-runs --fen W:W28,32,33:B13,18,19 --format csv",
      "all games that reach a position",
    ],
  ],
  run: async (call) => {
    const { format, limit, ...filter } = readFlags(
      { ...ALL_RUNS, ...FILTER_SETTINGS, ...SETTINGS },
      call,
    );
    const everyRun = wantsAllRuns(call);
    if (call.json) warnOfUnused(call, ["format"], "with --json");
    const found = await findGames({
      ...filter,
      ...runsIn(call),
      limit: limit ?? (call.json || format === "csv" ? undefined : TEXT_GAMES),
      onProgress,
    });
    if (found.count === 0 && !everyRun && call.operands.length === 0)
      warn("no games of the latest run match; --all-runs looks in every run");
    if (call.json) return { data: found, text: "" };
    return { data: found, text: format === "csv" ? gamesCsv(found) : gamesText(found) };
  },
};

const { fen, moves, variant, ...filters } = EXPLORE_SETTINGS;

export const explore: Command = {
  operands: "[RUN...]",
  flags: {
    Position: { fen, moves, variant },
    "Games (those of every run by default)": { ...filters, ...DATABASE_FLAG },
  },
  examples: [
    ["explore", "the first moves of all stored games"],
    ["explore 4 --moves 32-28 --engine dev --colour black", "one engine's answers in run 4"],
  ],
  run: async (call) => {
    const exploration = await explorePosition({
      ...readFlags(EXPLORE_SETTINGS, call),
      ...runsIn(call),
      onProgress,
    });
    return { data: exploration, text: explorationText(exploration) };
  },
};
