// Code shared by the commands that send requests to a lab server.

import { read, text, wholeNumber } from "../../input/values.js";
import { originOf, RemoteLab } from "../../lab/remote.js";
import type { TestDetails } from "../../lab/views.js";
import { at, InputError } from "../../system/errors.js";
import { isLoopback } from "../../system/network.js";
import { TOKEN_VARIABLE } from "../../system/secrets.js";
import type { Call, Command } from "../command.js";
import { readFlags } from "../flags.js";
import { warn } from "../status-area.js";
import { printable } from "../text/line.js";

const LAB_VARIABLE = "DAMARENA_LAB";

export const LAB_FLAGS: Command["flags"] = {
  [`Lab (the token is read from ${TOKEN_VARIABLE})`]: {
    to: { value: "URL", about: `the lab's URL; ${LAB_VARIABLE} by default` },
  },
};

export const EXAMPLE_LAB = "--to https://lab.example.org";

export function labOf(call: Call): RemoteLab {
  const { to } = readFlags({ to: text.optional() }, call);
  const written = to ?? process.env[LAB_VARIABLE]?.trim() ?? "";
  if (written === "")
    throw new InputError(`name the lab's address with --to, or in ${LAB_VARIABLE}`);
  const origin = at(to === undefined ? LAB_VARIABLE : "--to", () => originOf(written));
  const { protocol, hostname } = new URL(origin);
  if (protocol === "http:" && !isLoopback(hostname) && process.env[TOKEN_VARIABLE] !== undefined)
    warn("without https, anyone on the way can read the token");
  return new RemoteLab(origin);
}

/** Reads the test's number, which is the command's first operand. */
export function testOperand({ operands }: Call): number {
  return at("TEST", () => read(wholeNumber(1, Number.MAX_SAFE_INTEGER), operands[0]));
}

export function titleOf({ test, name }: Pick<TestDetails, "test" | "name">): string {
  return printable(`Test ${test} (${name})`);
}
