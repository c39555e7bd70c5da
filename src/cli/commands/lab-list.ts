import { wholeNumber } from "../../input/values.js";
import type { TestList, TestView } from "../../lab/views.js";
import { currentStage, screenProgress, stateWords, timeLeft } from "../../lab/wording.js";
import { fixed, NONE, whole } from "../../results/wording/numbers.js";
import type { Command } from "../command.js";
import { readFlags } from "../flags.js";
import { EXAMPLE_LAB, LAB_FLAGS, labOf } from "../lab/to-lab.js";
import { columns, type Cell } from "../text/table.js";

const PAGE = 100;

function rowOf(test: TestView): Cell[] {
  const stage = currentStage(test);
  return [
    String(test.test),
    test.name,
    test.author,
    stateWords(test),
    String(test.priority),
    `${Math.max(test.runs.length, 1)}/${test.stages.length}`,
    whole(stage?.games ?? 0),
    fixed(stage?.sprt?.llr ?? null, 2),
    test.runs.join(", ") || NONE,
    test.error?.split("\n")[0] ?? (screenProgress(stage) || timeLeft(test)),
  ];
}

export const command: Command = {
  operands: "",
  flags: { ...LAB_FLAGS, List: { limit: { value: "N", about: "list only the latest N tests" } } },
  examples: [[`lab list ${EXAMPLE_LAB}`, "every test, the latest last"]],
  run: async (call) => {
    const { limit = Infinity } = readFlags({ limit: wholeNumber(1, 1e9).optional() }, call);
    const lab = labOf(call);
    const tests: TestView[] = [];
    for (let more = true; more && tests.length < limit;) {
      const before = tests.length === 0 ? "" : `&before=${tests[0]?.test}`;
      const page = await lab.ask<TestList>(
        `tests?limit=${Math.min(PAGE, limit - tests.length)}${before}`,
      );
      tests.unshift(...page.tests.toReversed());
      more = page.more;
    }
    const heading = [
      "Test",
      "Name",
      "Author",
      "State",
      "Priority",
      "Stage",
      "Games",
      "LLR",
      "Runs",
    ];
    const table = columns([heading, ...tests.map(rowOf)], "rlllrrrrl").join("\n");
    return { data: { tests }, text: tests.length === 0 ? "No tests yet." : table };
  },
};
