import { ALL_RUNS, FILTER_SETTINGS } from "../archive/game-filter.js";
import { DATABASE_FLAG } from "./flags.js";

export const RUN_GAMES_SETTINGS = { ...ALL_RUNS, ...FILTER_SETTINGS };

/** The part of the help for a command that filters the games of the runs in its operands. */
export const RUN_GAMES_FLAGS = {
  "Games (those of the latest run by default)": { ...RUN_GAMES_SETTINGS, ...DATABASE_FLAG },
};
