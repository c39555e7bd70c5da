import { read } from "../../input/values.js";
import { PRIORITY } from "../../lab/actions.js";
import type { TestDetails } from "../../lab/views.js";
import { at } from "../../system/errors.js";
import type { Command } from "../command.js";
import { EXAMPLE_LAB, LAB_FLAGS, labOf, testNumberOf, titleOf } from "../lab/to-lab.js";

export const command: Command = {
  operands: "TEST N",
  flags: LAB_FLAGS,
  examples: [[`lab priority 12 5 ${EXAMPLE_LAB}`, "play it before all tests of a lower priority"]],
  run: async (call) => {
    const priority = at("N", () => read(PRIORITY, call.operands[1]));
    const path = `tests/${testNumberOf(call)}/priority`;
    const test = await labOf(call).ask<TestDetails>(path, { priority });
    return { data: test, text: `${titleOf(test)} has priority ${test.priority}.` };
  },
};
