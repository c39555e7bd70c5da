import { execFileSync, spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { candidatesFor } from "../../src/cli/completion/candidates.js";
import { skipOnWindows } from "../support/system.js";
import { MAIN, workspace } from "../support/workspace.js";

test.for([
  ["ma", ["match"]],
  ["engine ", ["list", "check", "serve", "freeze"]],
  ["runs re", ["rename"]],
  ["match --no", ["--nodes", "--note"]],
  ["engine list --", ["--json", "--help", "--version"]],
  ["match --order ", ["random", "sequential"]],
  ["perft --variant=ki", ["--variant=king-priority", "--variant=killer"]],
  ["export --termination t", ["time-forfeit"]],
  ["match cl", ["classic"]],
  ["match --nodes 100 classic --pin pa", ["pattern"]],
  ["match classic random ", []],
  ["gauntlet classic random pattern ma", ["material"]],
  ["analyse --engine ra", ["random"]],
  ["book info bal", ["balanced", "ballot"]],
  ["completion ", ["bash", "zsh", "fish"]],
  ["match --db ", []],
  ["import ", []],
  ["constructor ", []],
] as const)("%j is completed by %j", async ([line, words]) => {
  const candidates = await candidatesFor(line.split(" "));
  expect(candidates.map(({ word }) => word)).toEqual(words);
});

/** `word` is the part of the line that bash replaces: what follows the last space, "=" or ":". */
test.for([
  ["damarena match classic mi", "mi", ["mine"]],
  ["damarena db ", "", ["backup", "compact", "merge"]],
  ["damarena match classic:depth=4 ra", "ra", ["random"]],
  ["damarena perft --variant=fr", "fr", ["frisian", "frysk"]],
  ["damarena match engines/", "engines/", []],
] as const)("bash completes %j", async ([line, word, replies], context) => {
  skipOnWindows(context, "a bash of its own");
  if (spawnSync("bash", ["--version"]).status !== 0) context.skip("this test needs bash");
  const space = workspace();
  space.write("engines/mine.toml", 'name = "mine"');
  const session = `
    damarena() { "$NODE" "$MAIN" "$@"; }
    eval "$(damarena completion bash)"
    COMP_LINE=$1 COMP_POINT=\${#1}
    _damarena damarena "$2"
    echo "\${COMPREPLY[*]}"`;
  const output = execFileSync("bash", ["-c", session, "bash", line, word], {
    cwd: space.folder,
    env: { ...process.env, NODE: process.execPath, MAIN },
  });
  expect(String(output)).toBe(`${replies.join(" ")}\n`);
});

test("an unknown shell is refused", async () => {
  expect(await workspace().refusal("completion bsh")).toContain('did you mean "bash"?');
});
