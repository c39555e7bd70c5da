// Formats the result of a bisection: a line for each test, and the conclusion.

import { shortIdentity } from "../../engines/player.js";
import { bisectConclusion } from "../../jobs/conclusion.js";
import { findingOf, type BisectSpec } from "../../jobs/kinds/bisect.js";
import type { BisectStep, Bisection } from "../../results/job-results.js";
import { TEST_OUTCOMES } from "../../results/outcome.js";
import { eloText } from "../../results/wording/figures.js";
import { EXIT } from "../command.js";
import { blocks, columns, paragraph, type Cell } from "../text/table.js";
import type { JobAnswer } from "./play.js";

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
  answer(found, _byVerdict, _location, { loss }) {
    const heading = ["Run", "Commit", "Elo against the good", "Finding", "Subject"];
    const { text, tone } = bisectConclusion(findingOf(found, loss));
    return {
      data: found,
      text: `\n${blocks(columns([heading, ...found.steps.map(stepRow)], "rl"), paragraph(text, tone))}`,
      status: found.status === "interrupted" ? EXIT.interrupted : EXIT.done,
    };
  },
};
