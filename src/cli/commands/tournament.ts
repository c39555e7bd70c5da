import { DEFAULT_TIE_BREAK_PAIRS } from "../../formats/knockout.js";
import {
  DEFAULT_TOURNAMENT,
  formatOf,
  TOURNAMENT_FORMATS,
  type FormatName,
} from "../../formats/registry.js";
import type { Command } from "../command.js";
import { TIE_BREAKS_FLAG } from "../flags.js";
import { RUN_FLAGS, runFromFlags } from "../playing/run-command.js";

function formatHelp(kind: FormatName): string {
  return `${formatOf({ kind }).help ?? kind}${kind === DEFAULT_TOURNAMENT ? " (the default)" : ""}`;
}

export const command: Command = {
  operands: "[ENGINE...]",
  flags: {
    Format: {
      format: {
        value: "NAME",
        choices: TOURNAMENT_FORMATS,
        about: TOURNAMENT_FORMATS.map(formatHelp).join("; "),
      },
      rounds: {
        value: "N",
        about:
          "of a Swiss event, or of a round robin with several cycles; a meeting is then one pair by default",
      },
      single: { about: "one game at each meeting, round by round" },
      ...TIE_BREAKS_FLAG,
      tieBreakPairs: {
        value: "N",
        about: `sudden-death pairs for a level knockout tie, after which the higher seed goes through; ${DEFAULT_TIE_BREAK_PAIRS} by default`,
      },
    },
    ...RUN_FLAGS,
  },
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
