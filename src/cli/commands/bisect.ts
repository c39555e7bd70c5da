import { shortIdentity } from "../../engines/player.js";
import { bisectConclusion } from "../../jobs/conclusion.js";
import { bisect, BISECT_SETTINGS, findingOf, type BisectSpec } from "../../jobs/kinds/bisect.js";
import type { Bisection, BisectStep } from "../../results/job-results.js";
import { TEST_OUTCOMES } from "../../results/outcome.js";
import { eloText } from "../../results/wording/figures.js";
import { RUN_SETTINGS } from "../../run/run-settings.js";
import { EXIT, type Command } from "../command.js";
import { readFlags } from "../flags.js";
import { PLAY_FLAGS, runJobCommand, type JobAnswer } from "../playing/play.js";
import { blocks, columns, paragraph, type Cell } from "../text/table.js";

const FINDINGS = {
  passed: { text: "good", tone: "good" },
  failed: { text: "bad", tone: "bad" },
  inconclusive: { text: "unclear", tone: "caution" },
  identical: { text: "identical", tone: "good" },
} as const;

function stepRow({ run, commit, subject, pairing }: BisectStep): Cell[] {
  const finding =
    FINDINGS[
      pairing.identical ? "identical" : TEST_OUTCOMES[pairing.sprt?.verdict ?? "inconclusive"]
    ];
  return [String(run), shortIdentity(commit), eloText(pairing), finding, subject];
}

export const BISECT_ANSWER: JobAnswer<BisectSpec, Bisection> = {
  hasTest: () => false,
  answer(found, _location, { loss }) {
    const heading = ["Run", "Commit", "Elo against the good", "Finding", "Subject"];
    const { text, tone } = bisectConclusion(findingOf(found, loss));
    return {
      data: found,
      text: `\n${blocks(columns([heading, ...found.steps.map(stepRow)], "rl"), paragraph(text, tone))}`,
      status: found.status === "interrupted" ? EXIT.interrupted : EXIT.done,
    };
  },
};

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
