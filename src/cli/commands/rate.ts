import { LIMIT_SETTINGS } from "../../engines/limit.js";
import {
  forfeitAdvice,
  rate,
  RATE_RUN_SETTINGS,
  RATE_SETTINGS,
  type RateSpec,
} from "../../jobs/kinds/rate.js";
import type { LadderRating } from "../../results/job-results.js";
import { ladderConclusion, levelTable } from "../../results/wording/ladder.js";
import { DEFAULTS } from "../../run/run-options.js";
import { RECORD_SETTINGS, SESSION_SETTINGS, TIMEOUT_SETTINGS } from "../../run/run-settings.js";
import { EXIT, type Command } from "../command.js";
import { readFlags } from "../flags.js";
import { runJobCommand, type JobAnswer } from "../playing/play.js";
import { blocks, columns, paragraph } from "../text/table.js";

export const RATE_ANSWER: JobAnswer<RateSpec, LadderRating> = {
  hasTest: () => false,
  answer(result, { db }, { ladder }) {
    const { text, tone } = ladderConclusion(result);
    const advice = forfeitAdvice(result.matches, db);
    const table = columns(levelTable(result.matches, ladder), "r");
    return {
      data: result,
      text: `\n${blocks(table, paragraph(advice === undefined ? text : `${text} ${advice}`, tone))}`,
      status: result.status === "interrupted" ? EXIT.interrupted : EXIT.done,
    };
  },
};

const { engine: _, ...SETTINGS } = RATE_SETTINGS;

export const command: Command = {
  operands: "ENGINE",
  flags: {
    Rating: SETTINGS,
    [`The engine's search limit (${DEFAULTS.nodes} nodes by default)`]: {
      ...LIMIT_SETTINGS,
      ...TIMEOUT_SETTINGS,
    },
    Run: { seed: RATE_RUN_SETTINGS.seed, ...RECORD_SETTINGS, ...SESSION_SETTINGS },
  },
  examples: [
    ["rate mine --tc 1+0.01", "its rating at that clock, where random play is 0"],
    ["rate mine --tc 1+0.01 --margin 20", "add games until the margin is 20 Elo"],
  ],
  run: (call) => {
    const settings = { ...readFlags(SETTINGS, call), engine: call.operands[0] ?? "" };
    return runJobCommand(rate, RATE_ANSWER, settings, readFlags(RATE_RUN_SETTINGS, call));
  },
};
