import type { TestDetails } from "../../lab/views.js";
import { timeLeft } from "../../lab/wording.js";
import { localTime } from "../../results/wording/numbers.js";
import type { Command } from "../command.js";
import { commitLines, stageLines, stateLines } from "../lab/test-text.js";
import { EXAMPLE_LAB, LAB_FLAGS, labOf, testOperand } from "../lab/to-lab.js";
import { printable } from "../text/line.js";
import { blocks, columns } from "../text/table.js";

export const command: Command = {
  operands: "TEST",
  flags: LAB_FLAGS,
  examples: [[`lab show 12 ${EXAMPLE_LAB}`, "the state, commits, stages and history of test 12"]],
  run: async (call) => {
    const number = testOperand(call);
    const test = await labOf(call).ask<TestDetails>(`tests/${number}`);
    const events = test.events.map(({ date, by, event }) => [localTime(date), by, event]);
    const text = blocks(
      [
        ...stateLines(test, timeLeft(test)),
        ...[...(test.error?.split("\n") ?? []), ...test.warnings].map(printable),
      ],
      [
        printable(`Engines: ${test.engines.join(", ")}`),
        ...commitLines(test),
        ...(test.weights ? [`Uploaded weights: ${printable(test.weights)}`] : []),
      ],
      stageLines(test),
      columns(events, "l"),
    );
    return { data: test, text };
  },
};
