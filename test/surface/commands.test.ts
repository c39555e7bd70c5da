// A changed snapshot is a change that scripts see. `npx vitest run test/surface -u` accepts one.

import { expect, test } from "vitest";
import { COMMON_FLAGS, type Flags } from "../../src/cli/command.js";
import { flagName } from "../../src/input/flag.js";
import { commandsIn } from "../support/command-list.js";

function linesOf(groups: Flags[]) {
  return groups
    .flatMap((flags) => Object.entries(flags))
    .map(([key, { value, bare, choices }]) => {
      const shown = bare ? `[${value}]` : value;
      return `  --${flagName(key)} ${shown ?? ""}${choices ? `: ${choices.join(", ")}` : ""}`;
    })
    .map((line) => line.trimEnd())
    .toSorted();
}

test("the commands take the operands and flags that they did", async () => {
  const lines = ["every command", ...linesOf([COMMON_FLAGS])];
  for (const [words, load] of commandsIn()) {
    const { operands, flags } = await load();
    lines.push("", `${words} ${operands}`.trim(), ...linesOf(Object.values(flags)));
  }
  await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot("commands.txt");
});
