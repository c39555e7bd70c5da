import { bisect, BISECT_SETTINGS } from "../../jobs/kinds/bisect.js";
import { RUN_SETTINGS } from "../../run/run-options.js";
import { type Command } from "../command.js";
import { readFlags } from "../flags.js";
import { BISECT_ANSWER } from "../playing/bisect.js";
import { runJobCommand } from "../playing/jobs.js";
import { PLAY_FLAGS } from "../playing/run-command.js";

const { engine: _, ...SETTINGS } = BISECT_SETTINGS;

export const command: Command = {
  operands: "ENGINE",
  flags: {
    Commits: SETTINGS,
    ...PLAY_FLAGS,
  },
  examples: [
    ["bisect mine --good v1.4 --bad main --tc 1+0.01", "find the commit that made it weaker"],
  ],
  run: (call) => {
    const settings = { ...readFlags(SETTINGS, call), engine: call.operands[0] ?? "" };
    return runJobCommand(bisect, BISECT_ANSWER, settings, readFlags(RUN_SETTINGS, call));
  },
};
