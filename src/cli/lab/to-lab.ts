// Code shared by the commands that send requests to a lab server.

import { text, wholeNumber, read } from "../../input/values.js";
import type { ActionName } from "../../lab/actions.js";
import { originOf, RemoteLab } from "../../lab/remote.js";
import type { TestDetails } from "../../lab/views.js";
import { stateWords } from "../../lab/wording.js";
import { at, InputError } from "../../system/errors.js";
import { isLoopback } from "../../system/network.js";
import { TOKEN_VARIABLE } from "../../system/secrets.js";
import type { Call, Command } from "../command.js";
import { readFlags } from "../flags.js";
import { StatusArea } from "../status-area.js";
import { printable } from "../text/printable.js";

export const LAB_FLAGS: Command["flags"] = {
  [`Lab (the token is read from ${TOKEN_VARIABLE})`]: {
    to: { value: "URL", about: "its address" },
  },
};

export const EXAMPLE_LAB = "--to https://lab.example.org";

export function labOf(call: Call): RemoteLab {
  const { to } = readFlags({ to: text.optional() }, call);
  if (to === undefined) throw new InputError("name the lab's address with --to");
  const origin = at("--to", () => originOf(to));
  const { protocol, hostname } = new URL(origin);
  if (protocol === "http:" && !isLoopback(hostname) && process.env[TOKEN_VARIABLE] !== undefined)
    new StatusArea().warn("without https, anyone on the way can read the token");
  return new RemoteLab(origin);
}

export function testNumberOf({ operands }: Call): number {
  return at("TEST", () => read(wholeNumber(1, Number.MAX_SAFE_INTEGER), operands[0]));
}

export function titleOf({ test, name }: Pick<TestDetails, "test" | "name">): string {
  return printable(`Test ${test} (${name})`);
}

export function actionCommand(action: ActionName, effect: string): Command {
  return {
    operands: "TEST",
    flags: LAB_FLAGS,
    examples: [[`lab ${action} 12 ${EXAMPLE_LAB}`, effect]],
    run: async (call) => {
      const test = await labOf(call).ask<TestDetails>(`tests/${testNumberOf(call)}/${action}`, {});
      return { data: test, text: `${titleOf(test)} is ${stateWords(test).text}.` };
    },
  };
}
