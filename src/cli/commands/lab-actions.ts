// The commands that change a test in a lab's queue.

import { read } from "../../input/values.js";
import { PRIORITY, type ActionName } from "../../lab/actions.js";
import type { TestDetails } from "../../lab/views.js";
import { stateWords } from "../../lab/wording.js";
import { at } from "../../system/errors.js";
import type { Call, Command } from "../command.js";
import { EXAMPLE_LAB, LAB_FLAGS, labOf, testOperand, titleOf } from "../lab/to-lab.js";

function changeTest(call: Call, action: string, body: object): Promise<TestDetails> {
  const test = testOperand(call);
  return labOf(call).ask<TestDetails>(`tests/${test}/${action}`, body);
}

function actionCommand(action: ActionName, effect: string): Command {
  return {
    operands: "TEST",
    flags: LAB_FLAGS,
    examples: [[`lab ${action} 12 ${EXAMPLE_LAB}`, effect]],
    run: async (call) => {
      const test = await changeTest(call, action, {});
      return { data: test, text: `${titleOf(test)} is ${stateWords(test).text}.` };
    },
  };
}

export const pause = actionCommand(
  "pause",
  "stop playing test 12, and keep its place in the queue",
);
export const cancel = actionCommand("cancel", "end test 12 permanently, and keep its games");
export const resume = actionCommand(
  "resume",
  "continue a paused test, or retry a test after an error",
);

export const setPriority: Command = {
  operands: "TEST N",
  flags: LAB_FLAGS,
  examples: [
    [`lab priority 12 5 ${EXAMPLE_LAB}`, "play test 12 before all tests with a priority below 5"],
  ],
  run: async (call) => {
    const priority = at("N", () => read(PRIORITY, call.operands[1]));
    const test = await changeTest(call, "priority", { priority });
    return { data: test, text: `${titleOf(test)} has priority ${test.priority}.` };
  },
};
