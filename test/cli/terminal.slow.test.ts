import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MAIN, ROOT, workspace } from "../support/workspace.js";

/** Makes the program believe that it writes to a terminal, and adds its errors to its output. */
const TERMINAL = `data:text/javascript,${encodeURIComponent(`
  import { WriteStream } from "node:tty";
  const { hasColors, getColorDepth } = WriteStream.prototype;
  for (const stream of [process.stdout, process.stderr])
    Object.assign(stream, { isTTY: true, hasColors, getColorDepth });
  process.stderr.write = (text) => process.stdout.write(text);
`)}`;

/** All the escape sequences that a terminal would get. */
function escapesOf(commands, env) {
  const { folder } = workspace();
  const output = commands.map((command) =>
    execFileSync(process.execPath, ["--import", TERMINAL, MAIN, ...command.split(" ")], {
      cwd: folder,
      env: { ...process.env, FORCE_COLOR: undefined, ...env },
    }),
  );
  // oxlint-disable-next-line no-control-regex -- escape sequences are what it looks for
  return output.join("").match(/\u001b\[?[\d;]*./g) ?? [];
}

const MATCH = "match classic random --nodes 100 --pairs 4 --concurrency 1";

test("with NO_COLOR a terminal gets cursor movements and no colours", () => {
  const commands = ["--help", MATCH, "ratings", "analyse --depth 2", "problems play c1"];
  const escapes = escapesOf(commands, { TERM: "xterm-256color", NO_COLOR: "1" });
  expect(escapes).toContain("\u001b[J");
  expect(escapes.filter((escape) => !/[AGJ]$/.test(escape))).toEqual([]);
});

test("a dumb terminal gets no escape sequences", () => {
  expect(escapesOf([MATCH], { TERM: "dumb" })).toEqual([]);
});

test.for(["--version", "match --version"])("%s prints the package's version", async (command) => {
  const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  expect(await workspace().succeed(command)).toBe(`${version}\n`);
});
