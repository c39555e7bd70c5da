import { DEFAULTS, TOURNAMENT_FORMATS } from "../../run/run-options.js";
import type { Command } from "../command.js";
import { RUN_FLAGS, runFromFlags } from "../run-command.js";

export const command: Command = {
  operands: "[ENGINE...]",
  flags: {
    Format: {
      format: {
        value: "NAME",
        choices: TOURNAMENT_FORMATS,
        about: "round-robin (the default), or knockout, seeded in the order given",
      },
      tieBreakPairs: {
        value: "N",
        about: `sudden-death pairs for a level knockout tie, after which the higher seed goes through; ${DEFAULTS.tieBreakPairs} by default`,
      },
    },
    ...RUN_FLAGS,
  },
  examples: [
    ["tournament classic material random --pairs 50", "everyone against everyone"],
    ["tournament v4 v3 v2 v1 --format knockout --pairs 20", "a knockout with v4 as the top seed"],
  ],
  run: (call) => runFromFlags("tournament", call),
};
