import { TOURNAMENT_SETTINGS } from "../../run/run-settings.js";
import type { Command } from "../command.js";
import { RUN_FLAGS, runFromFlags } from "../playing/run-command.js";

export const command: Command = {
  operands: "[ENGINE...]",
  flags: { Format: TOURNAMENT_SETTINGS, ...RUN_FLAGS },
  examples: [
    ["tournament classic material random --pairs 50", "everyone against everyone"],
    [
      "tournament a b c d e --format swiss --single --book start --tc 75/1200:60+1",
      "a Swiss event of single games, on a tournament clock",
    ],
    ["tournament v4 v3 v2 v1 --format knockout --pairs 20", "a knockout with v4 as the top seed"],
  ],
  run: (call) => runFromFlags("tournament", call),
};
