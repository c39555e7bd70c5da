// Code shared by the commands that send requests to a lab server.

import { text } from "../../input/values.js";
import { originOf, RemoteLab } from "../../lab/remote.js";
import type { TestDetails } from "../../lab/views.js";
import { at, InputError } from "../../system/errors.js";
import { isLoopback } from "../../system/network.js";
import { TOKEN_VARIABLE } from "../../system/secrets.js";
import type { Call, Command } from "../command.js";
import { readFlags } from "../flags.js";
import { warn } from "../status-area.js";
import { printable } from "../text/line.js";

export const LAB_FLAGS: Command["flags"] = {
  [`Lab (the token is read from ${TOKEN_VARIABLE})`]: {
    to: { value: "URL", about: "the lab's URL" },
  },
};

export const EXAMPLE_LAB = "--to https://lab.example.org";

export function labOf(call: Call): RemoteLab {
  const { to } = readFlags({ to: text.optional() }, call);
  if (to === undefined) throw new InputError("name the lab's address with --to");
  const origin = at("--to", () => originOf(to));
  const { protocol, hostname } = new URL(origin);
  if (protocol === "http:" && !isLoopback(hostname) && process.env[TOKEN_VARIABLE] !== undefined)
    warn("without https, anyone on the way can read the token");
  return new RemoteLab(origin);
}

export function titleOf({ test, name }: Pick<TestDetails, "test" | "name">): string {
  return printable(`Test ${test} (${name})`);
}
