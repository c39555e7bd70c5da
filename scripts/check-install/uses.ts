// What every installation must be able to do.

import { strict as assert } from "node:assert";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Report } from "../../src/index.js";
import { emptyFolder, ROOT, run } from "./toolchain.js";
import type { Installation } from "./ways.js";

const PROGRAM = `
import { parseFen, runMatch, type Report } from "damarena";

const report: Report = await runMatch({ first: "classic", second: "random", nodes: 100, pairs: 2 });
console.log(report.games, parseFen("W:W31-50:B1-20").legalMoves().length);

// @ts-expect-error Without real types, this mistake would compile.
export const mistake = () => runMatch({ first: 1, second: "random" });
`;

function checkVersion({ command, toolchain }: Installation, cwd: string): void {
  const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  assert.equal(run(toolchain, cwd, [...command, "--version"]).trim(), version);
}

/** `neural` needs the shipped weights, and `greedy` the loader of TypeScript modules. */
function checkMatch({ command, toolchain }: Installation, cwd: string): void {
  const words = "match neural greedy --nodes 200 --pairs 2 --json".split(" ");
  const report: Report = JSON.parse(run(toolchain, cwd, [...command, ...words]));
  assert.deepEqual([report.status, report.games], ["finished", 4]);
  assert.equal(report.pairings[0]?.dependsOnForfeits, false);
}

async function checkServe(
  { command: [program, ...args], toolchain }: Installation,
  cwd: string,
): Promise<void> {
  const server = spawn(program, [...args, "serve", "--port", "0", "--json"], {
    cwd,
    env: toolchain.env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(server, "exit");
  try {
    const first = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    assert(first.done !== true, "the server ended before it gave its address");
    const { url }: { url: string } = JSON.parse(first.value);
    const get = async (path: string): Promise<string> => {
      const response = await fetch(new URL(path, url));
      assert.equal(response.status, 200, path);
      return response.text();
    };
    const parts = [...(await get("/")).matchAll(/(?:src|href)="([^":]+\.(?:js|css))"/g)];
    assert(parts.length > 0, "the page loads no script");
    for (const [, path = ""] of parts) assert.notEqual(await get(path), "");
    assert.match(await get("/api/runs"), /greedy/);
  } finally {
    server.kill();
    await ended;
  }
}

/** The declarations are checked too, so a package that they need and that is missing is an error. */
function checkLibrary({ toolchain }: Installation, project: string): void {
  writeFileSync(join(project, "program.ts"), PROGRAM);
  const compiler = join(ROOT, "node_modules/typescript/bin/tsc");
  const flags = "--strict --module nodenext --target es2023 --skipLibCheck false".split(" ");
  run(toolchain, project, ["node", compiler, ...flags, "program.ts"]);
  assert.equal(run(toolchain, emptyFolder(), ["node", join(project, "program.js")]).trim(), "4 9");
}

export async function checkUses(installation: Installation): Promise<void> {
  const cwd = emptyFolder();
  checkVersion(installation, cwd);
  checkMatch(installation, cwd);
  await checkServe(installation, cwd);
  if (installation.project !== undefined) checkLibrary(installation, installation.project);
}
