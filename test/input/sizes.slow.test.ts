// Files that are too large or have no end, and a process with little address space.

import { execFileSync } from "node:child_process";
import { readFileSync, truncateSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { readBytes } from "../../src/system/paths.js";
import { MAIN, workspace } from "../support/workspace.js";

const onLinux = process.platform === "linux";
const withWeights = (file) => `weights = "${file}"\n[options]\nevaluation = "neural"\n`;

test.runIf(onLinux).for([
  [withWeights("huge.bin"), "limited to 256 MB"],
  [withWeights("/dev/zero"), "limited to 256 MB"],
  [withWeights("."), "directory"],
  ['kernel = "/dev/zero"', "limited to 256 MB"],
  ['protocol = "hub"\ncommand = "/bin/cat"\nfiles = ["/dev/zero"]', "not a regular file"],
])("the definition %j is refused", async ([definition, reason]) => {
  const space = workspace();
  truncateSync(space.write("huge.bin", ""), 1.5 * 2 ** 30);
  space.write("mine.toml", definition);
  expect(await space.refusal("match mine.toml classic")).toContain(reason);
});

test.runIf(onLinux)("a file that is read whole may be a pipe", async () => {
  const space = workspace();
  execFileSync("mkfifo", [space.path("pipe")]);
  space.write("mine.toml", 'kernel = "pipe"');
  const kernel = MAIN.replace("cli/main.js", "kernel.wasm");
  expect(readBytes(kernel).equals(readFileSync(kernel))).toBe(true);
  const { done } = space.start("analyse --engine mine.toml --depth 1");
  await writeFile(space.path("pipe"), readFileSync(kernel));
  expect(await done).toMatchObject({ status: 0 });
});

test.runIf(onLinux)(
  "with 8 GB of address space a match plays, or names a setting with which it does",
  async () => {
    const space = workspace();
    const match = "match classic material --pairs 1 --depth 1 --concurrency 1";
    const prefix = "ulimit -v 8000000";
    const { status, stderr } = await space.run(match, { prefix });
    // Newer versions of Node do without the reservation by themselves.
    expect(
      status === 0 || /^damarena: .*NODE_OPTIONS=--disable-wasm-trap-handler.*\n$/.test(stderr),
      stderr,
    ).toBe(true);
    const env = { NODE_OPTIONS: "--disable-wasm-trap-handler" };
    expect(await space.run(match, { prefix, env })).toMatchObject({ status: 0 });
  },
);
