import { EXPLORE_SETTINGS } from "../../analysis/explorer.js";
import { explorePosition } from "../../library/finding.js";
import type { Command } from "../command.js";
import { databaseOf } from "../database.js";
import { DATABASE_FLAG, readFlags } from "../flags.js";
import { StatusArea } from "../status-area.js";
import { explorationText, indexProgressText } from "../text/games.js";

const { fen, moves, variant, ...filters } = EXPLORE_SETTINGS;

export const command: Command = {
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
