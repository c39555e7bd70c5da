import { ALL_RUNS, FILTER_SETTINGS } from "../archive/game-filter.js";
import { InputError } from "../system/errors.js";
import type { Call } from "./command.js";
import { DATABASE_FLAG } from "./database.js";

/** The group of flags for a command that takes runs as operands and filters their games. */
export const RUN_GAMES_FLAGS = {
  "Games (those of the latest run by default)": {
    ...ALL_RUNS,
    ...FILTER_SETTINGS,
    ...DATABASE_FLAG,
  },
};

/** Whether `--all-runs` was given. Throws if the operands name runs as well. */
export function wantsAllRuns({ flags, operands }: Call): boolean {
  const wanted = flags["allRuns"] === true;
  if (wanted && operands.length > 0) throw new InputError("give either runs or --all-runs");
  return wanted;
}
