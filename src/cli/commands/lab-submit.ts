import { setting, toggle } from "../../input/setting.js";
import { fileName } from "../../input/values.js";
import { PRIORITY } from "../../lab/actions.js";
import { Refused } from "../../lab/remote.js";
import type { TestDetails } from "../../lab/views.js";
import { stagesIn } from "../../run/run-file.js";
import { at, InputError } from "../../system/errors.js";
import { readBytes } from "../../system/paths.js";
import { EXIT, type Answer, type Command } from "../command.js";
import { readFlags, refuseUnused } from "../flags.js";
import { interruption } from "../interrupt.js";
import { submittedFile, TEST_FLAGS, type SubmittedFile } from "../lab/submitted-file.js";
import { commitLines, stageLines, stateLines } from "../lab/test-text.js";
import { EXAMPLE_LAB, LAB_FLAGS, labOf, titleOf } from "../lab/to-lab.js";
import { waitFor } from "../lab/wait.js";
import { checkExitVerdict, VERDICT_FLAG } from "../playing/verdict-status.js";
import { say, sayError } from "../status-area.js";
import { blocks } from "../text/table.js";

const SETTINGS = {
  priority: setting(PRIORITY, {
    value: "N",
    about:
      "tests with a higher priority play first, and tests with the same priority share the cores",
    default: 0,
  }),
  weights: setting(fileName, {
    value: "FILE",
    repeated: "refused",
    about: "upload weights for the first engine; the lab's definition of it must allow that",
  }),
  wait: toggle("wait until the test ends, and print its result"),
};

function endsInSprt({ place, settings }: SubmittedFile): boolean {
  const last = at(place, () => stagesIn(settings).at(-1)?.settings);
  // In a training job, the SPRT judges single rounds and gives no verdict on the whole job.
  if (last?.["kind"] === "rounds") return false;
  return last?.["sprt"] !== undefined || last?.["verify"] === true;
}

function closing(test: TestDetails): Answer {
  const remark = test.ended === null ? "it goes on in the lab" : "";
  const answer = { data: test, text: blocks(stageLines(test), stateLines(test, remark)) };
  if (test.ended === null) return { ...answer, status: EXIT.interrupted };
  if (test.error !== null) sayError(test.error);
  if (test.state === "error" || test.state === "cancelled")
    return { ...answer, status: EXIT.failed };
  return { ...answer, outcome: test.outcome };
}

export const command: Command = {
  operands: "FILE|-",
  flags: {
    ...LAB_FLAGS,
    Test: { ...SETTINGS, ...VERDICT_FLAG },
    "Settings (these override the file, in every stage)": TEST_FLAGS,
  },
  examples: [
    [`lab submit patch.toml ${EXAMPLE_LAB}`, "queue the test in a run file"],
    [
      `lab submit - ${EXAMPLE_LAB} --tc 10+0.1 --sprt 0,5`,
      "read the run file from standard input, and change its clock and bounds",
    ],
    [
      `lab submit patch.toml ${EXAMPLE_LAB} --wait --exit-verdict`,
      "fail a CI job unless it passes",
    ],
  ],
  run: async (call) => {
    const { priority, weights, wait } = readFlags(SETTINGS, call);
    if (!wait) refuseUnused(call, ["exitVerdict"], "without --wait");
    const lab = labOf(call);
    const file = await submittedFile(call);
    checkExitVerdict(call, endsInSprt(file));
    const bytes = weights === undefined ? undefined : at("--weights", () => readBytes(weights));
    const submitted = lab.submit(file.text, priority, bytes);
    const test = await submitted.catch((error: unknown) => {
      throw error instanceof Refused ? new InputError(`${file.place}: ${error.message}`) : error;
    });
    const lines = [
      `${titleOf(test)} is in the queue: ${lab.origin}/#/lab/${test.test}`,
      ...commitLines(test),
    ];
    if (!wait) return { data: test, text: lines.join("\n") };
    for (const line of lines) say(line);
    return closing(await waitFor(lab, test, interruption()));
  },
};
