import type { Command } from "../command.js";
import { RUN_FLAGS, runFromFlags } from "../playing/run-command.js";

export const command: Command = {
  operands: "[CANDIDATE] [OPPONENT...]",
  flags: RUN_FLAGS,
  examples: [
    [
      "gauntlet classic v1 v2 v3 --pairs 1000 --tc 10+0.1",
      "the newest version against three older ones",
    ],
    ["gauntlet --config nightly.toml --name friday", "the run that a file describes"],
  ],
  run: (call) => runFromFlags("gauntlet", call),
};
