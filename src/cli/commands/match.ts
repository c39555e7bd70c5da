import type { Command } from "../command.js";
import { RUN_FLAGS, runFromFlags } from "../playing/run-command.js";

export const command: Command = {
  operands: "[FIRST] [SECOND]",
  flags: RUN_FLAGS,
  examples: [
    [
      "match classic classic:depth=4,name=shallow --nodes 1000 --sprt 0,20",
      "test one engine against a variation",
    ],
    [
      "match new.toml old.toml --tc 10+0.1 --sprt=-5,0 --exit-verdict",
      "fail a CI job if a change does harm",
    ],
    [
      "match classic material --pairs 500 --resign --draw",
      "measure a lead, ending settled games early",
    ],
  ],
  run: (call) => runFromFlags("match", call),
};
