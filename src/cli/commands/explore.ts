import { EXPLORE_SETTINGS } from "../../analysis/explorer.js";
import { explorePosition } from "../../library/finding.js";
import { VARIANTS } from "../../rules/variant.js";
import type { Command } from "../command.js";
import { databaseOf } from "../database.js";
import { FILTER_FLAGS } from "../filter-flags.js";
import { DATABASE_FLAG, readFlags } from "../flags.js";
import { StatusArea } from "../status-area.js";
import { explorationText, indexProgressText } from "../text/games.js";

const { fen: _, ...OTHER_FILTERS } = FILTER_FLAGS;

export const command: Command = {
  operands: "[RUN...]",
  rulesOnly: true,
  flags: {
    Position: {
      fen: { value: "FEN", about: "the position; the start by default" },
      moves: { value: "MOVES", about: 'moves to play from it first, such as "32-28 19-23"' },
      variant: { value: "NAME", choices: VARIANTS, about: "that of the latest run by default" },
    },
    "Games (those of every run by default)": { ...OTHER_FILTERS, ...DATABASE_FLAG },
  },
  examples: [
    ["explore", "the first moves of all stored games"],
    ["explore 4 --moves 32-28 --engine dev --colour black", "one engine's answers in run 4"],
  ],
  run: async (call) => {
    const area = new StatusArea();
    const exploration = await explorePosition({
      ...readFlags(EXPLORE_SETTINGS, call),
      db: databaseOf(call),
      runs: call.operands.length > 0 ? call.operands : undefined,
      onProgress: (progress) => area.update(() => [indexProgressText(progress)]),
    }).finally(() => area.clear());
    return { data: exploration, text: explorationText(exploration) };
  },
};
