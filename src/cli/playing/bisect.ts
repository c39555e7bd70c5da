// The answer for a bisection: a line for each test, and the conclusion.

import { shortIdentity } from "../../engines/player.js";
import { commitText, type BisectSpec } from "../../jobs/kinds/bisect.js";
import type { BisectStep, Bisection } from "../../results/job-results.js";
import { TEST_OUTCOMES } from "../../results/outcome.js";
import { IDENTICAL_ADVICE } from "../../results/wording/contest.js";
import { eloText } from "../../results/wording/figures.js";
import { counted, percent } from "../../results/wording/numbers.js";
import type { TonedText } from "../../results/wording/tone.js";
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

function conclusion(
  { status, suspects, chance, commits, steps }: Bisection,
  loss: number,
): TonedText {
  const sure = percent(Math.min(chance, 1 - Number.EPSILON), 1);
  const who = suspects.length === 1 ? "" : "one of these, which cannot all be tested: ";
  const culprit = `${who}${suspects.map(commitText).join(", ")}`;
  if (status === "interrupted")
    return {
      text: "Interrupted. The same command carries on from here, and so does resume.",
      tone: "caution",
    };
  if (status === "no-loss" && steps.every(({ pairing }) => pairing.identical))
    return {
      text: `The bad commit plays the same moves as the good one. ${IDENTICAL_ADVICE}`,
      tone: "plain",
    };
  if (status === "no-loss")
    return {
      text: `The bad commit has not lost ${loss} normalized Elo; that is ${sure} sure.`,
      tone: "plain",
    };
  if (status === "found") {
    return {
      text: `Among ${counted(commits, "commit")}, the strength was lost in ${culprit}. That is ${sure} sure, if a single commit lost ${loss} normalized Elo or more.`,
      tone: "good",
    };
  }
  return {
    text: `The tests do not agree, as when several commits each lose a little. The likeliest is ${culprit || "no loss"}, at ${sure}. Try a smaller --loss.`,
    tone: "caution",
  };
}

export const BISECT_ANSWER: JobAnswer<BisectSpec, Bisection> = {
  hasTest: () => false,
  answer(found, _byVerdict, _location, { loss }) {
    const heading = ["Run", "Commit", "Elo against the good", "Finding", "Subject"];
    const { text, tone } = conclusion(found, loss);
    return {
      data: found,
      text: `\n${blocks(columns([heading, ...found.steps.map(stepRow)], "rl"), paragraph(text, tone))}`,
      status: found.status === "interrupted" ? EXIT.interrupted : EXIT.done,
    };
  },
};
