import { shortIdentity } from "../../engines/player.js";
import { setting, toggle } from "../../input/setting.js";
import { readSettingsText } from "../../input/text-file.js";
import { inCamelCase, parseToml } from "../../input/toml.js";
import { PRIORITY } from "../../lab/actions.js";
import { Refused } from "../../lab/remote.js";
import type { StageView, TestDetails } from "../../lab/views.js";
import { stateWords } from "../../lab/wording.js";
import { OUTCOME_WORDS } from "../../results/wording/verdict.js";
import { stagesIn } from "../../run/run-file.js";
import { at, InputError } from "../../system/errors.js";
import { EXIT, type Answer, type Command } from "../command.js";
import { readFlags, refuseUnused } from "../flags.js";
import { interruption } from "../interrupt.js";
import { EXAMPLE_LAB, LAB_FLAGS, labOf, titleOf } from "../lab/to-lab.js";
import { waitFor } from "../lab/wait.js";
import { checkExitVerdict, VERDICT_FLAG } from "../playing/verdict-status.js";
import { say, sayError } from "../status-area.js";
import { paint, printable } from "../text/line.js";
import { blocks, columns, type Cell } from "../text/table.js";

const SETTINGS = {
  priority: setting(PRIORITY, {
    value: "N",
    about:
      "tests with a higher priority play first, and tests with the same priority share the cores",
    default: 0,
  }),
  wait: toggle("wait until the test ends, and print its result"),
};

function endsInSprt(file: string, text: string): boolean {
  const toml = parseToml(text, (line) => `${file}:${line}`);
  const last = at(file, () => stagesIn(inCamelCase(toml)).at(-1)?.settings);
  // In a training job, the SPRT judges single rounds and gives no verdict on the whole job.
  if (last?.["kind"] === "rounds") return false;
  return last?.["sprt"] !== undefined || last?.["verify"] === true;
}

function receipt(test: TestDetails, origin: string): string[] {
  const commits = test.commits.map(({ engine, revision, commit, subject }) => [
    `  ${engine}`,
    revision,
    shortIdentity(commit),
    subject,
  ]);
  return [
    `${titleOf(test)} is in the queue: ${origin}/#/lab/${test.test}`,
    ...columns(commits, "l"),
  ];
}

function stageRow({ conditions, run, score, elo, outcome }: StageView, index: number): Cell[] {
  const stage = [`Stage ${index + 1}`, conditions];
  if (run === null) return [...stage, "not played"];
  const verdict = outcome === null ? "" : OUTCOME_WORDS[outcome];
  return [...stage, `run ${run}`, score ?? "", elo === null ? "" : `Elo ${elo}`, verdict];
}

function closing(test: TestDetails): Answer {
  const { text, tone } = stateWords(test);
  const verdict = `${titleOf(test)}: ${paint(text, tone)}${test.ended === null ? "; it goes on in the lab" : ""}.`;
  const answer = {
    data: test,
    text: blocks(columns(test.stages.map(stageRow), "l"), [
      verdict,
      ...(test.conclusion ? [printable(test.conclusion)] : []),
    ]),
  };
  if (test.ended === null) return { ...answer, status: EXIT.interrupted };
  if (test.error !== null) sayError(test.error);
  if (test.state === "error" || test.state === "cancelled")
    return { ...answer, status: EXIT.failed };
  return { ...answer, outcome: test.outcome };
}

export const command: Command = {
  operands: "FILE",
  flags: { ...LAB_FLAGS, Test: { ...SETTINGS, ...VERDICT_FLAG } },
  examples: [
    [`lab submit patch.toml ${EXAMPLE_LAB}`, "queue the test in a run file"],
    [
      `lab submit patch.toml ${EXAMPLE_LAB} --wait --exit-verdict`,
      "fail a CI job unless it passes",
    ],
  ],
  run: async (call) => {
    const { priority, wait } = readFlags(SETTINGS, call);
    if (!wait) refuseUnused(call, ["exitVerdict"], "without --wait");
    const [path = ""] = call.operands;
    const file = readSettingsText(path);
    checkExitVerdict(call, endsInSprt(path, file));
    const lab = labOf(call);
    const test = await lab.ask<TestDetails>("tests", { file, priority }).catch((error: unknown) => {
      throw error instanceof Refused ? new InputError(`${path}: ${error.message}`) : error;
    });
    const lines = receipt(test, lab.origin);
    if (!wait) return { data: test, text: lines.join("\n") };
    for (const line of lines) say(line);
    return closing(await waitFor(lab, test, interruption()));
  },
};
