import {
  bisect,
  BISECT_DEFAULTS,
  type Bisection,
  type BisectRequest,
  type BisectStep,
} from "../../analysis/bisect.js";
import { chooseExecutor } from "../../cluster/choose-executor.js";
import { shortIdentity } from "../../engines/player.js";
import { realNumber, text } from "../../input/values.js";
import { TEST_OUTCOMES } from "../../results/outcome.js";
import { IDENTICAL_ADVICE } from "../../results/wording/contest.js";
import { eloText } from "../../results/wording/figures.js";
import { counted, percent } from "../../results/wording/numbers.js";
import type { TonedText } from "../../results/wording/tone.js";
import { RUN_SETTINGS, sessionChoicesIn } from "../../run/run-options.js";
import { keepingRuns } from "../../run/stages/start-or-resume.js";
import { InputError } from "../../system/errors.js";
import type { Commit } from "../../system/git/history.js";
import { EXIT, type Command } from "../command.js";
import { databaseOf } from "../database.js";
import { readFlags } from "../flags.js";
import { watched } from "../playing/play.js";
import { PLAY_FLAGS } from "../playing/run-command.js";
import { StatusArea } from "../status-area.js";
import { blocks, columns, paragraph, type Cell } from "../text/table.js";

const SETTINGS = {
  good: text.optional(),
  bad: text.default("HEAD"),
  loss: realNumber(1, 100, "normalized Elo").default(BISECT_DEFAULTS.loss),
  confidence: realNumber(60, 99.99, "a percentage").default(BISECT_DEFAULTS.confidence),
};

const FINDINGS = {
  passed: { text: "good", tone: "good" },
  failed: { text: "bad", tone: "bad" },
  inconclusive: { text: "unclear", tone: "caution" },
  identical: { text: "identical", tone: "good" },
} as const;

function named({ commit, subject }: Commit): string {
  return `${shortIdentity(commit)} (${subject})`;
}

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
  const culprit = `${who}${suspects.map(named).join(", ")}`;
  if (status === "interrupted")
    return { text: "Interrupted. The same command carries on from here.", tone: "caution" };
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

export const command: Command = {
  operands: "ENGINE",
  flags: {
    Commits: {
      good: { value: "REVISION", about: "one that is strong" },
      bad: { value: "REVISION", about: "a later one that is weaker; HEAD by default" },
      loss: {
        value: "ELO",
        about: `the least loss to look for, in normalized Elo; ${BISECT_DEFAULTS.loss} by default; twice that takes a quarter of the games`,
      },
      confidence: {
        value: "PERCENT",
        about: `test until one commit is this likely; ${BISECT_DEFAULTS.confidence} by default`,
      },
    },
    ...PLAY_FLAGS,
  },
  examples: [
    ["bisect mine --good v1.4 --bad main --tc 1+0.01", "find the commit that made it weaker"],
  ],
  run: async (call) => {
    const { good, confidence, ...range } = readFlags(SETTINGS, call);
    if (good === undefined) throw new InputError("name a commit that is strong with --good");
    const choices = readFlags(RUN_SETTINGS, call);
    const area = new StatusArea();
    const request = { ...range, good, choices, confidence: confidence / 100 };
    const onSkip: BisectRequest["onSkip"] = (skipped) =>
      area.warn(`${named(skipped)} is skipped: ${skipped.reason}`);
    const found = await watched(choices, (hooks) =>
      keepingRuns(
        {
          db: databaseOf(call),
          choices: sessionChoicesIn(choices),
          executor: chooseExecutor(choices),
          hooks,
        },
        (session) => bisect({ ...request, engine: call.operands[0] ?? "", onSkip }, session),
      ),
    );
    const heading = ["Run", "Commit", "Elo against the good", "Finding", "Subject"];
    const { text: said, tone } = conclusion(found, range.loss);
    const [only, another] = found.status === "found" ? found.suspects : [];
    return {
      data: { commit: another === undefined ? (only?.commit ?? null) : null, ...found },
      text: `\n${blocks(columns([heading, ...found.steps.map(stepRow)], "rl"), paragraph(said, tone))}`,
      status: found.status === "interrupted" ? EXIT.interrupted : EXIT.done,
    };
  },
};
