// Installs damarena in each way that users do, outside the checkout, and uses it there. The git URL
// has the last commit, and the tarball the work tree. It needs the npm registry, and is slow where
// SQLite has to be compiled. Arguments choose among the ways.

import { strict as assert } from "node:assert";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Report } from "../src/index.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const GIT_URL = `git+${pathToFileURL(ROOT).href.replace(/\/$/, "")}`;
const WINDOWS = process.platform === "win32";

const PROGRAM = `
import { parseFen, runMatch, type Report } from "damarena";

const report: Report = await runMatch({ first: "classic", second: "random", nodes: 100, pairs: 2 });
console.log(report.games, parseFen("W:W31-50:B1-20").legalMoves().length);

// @ts-expect-error Without real types, this mistake would compile.
export const mistake = () => runMatch({ first: 1, second: "random" });
`;

/** The program that the shell would find, and the folder with its `node_modules` if it has one. */
interface Installation {
  readonly command: readonly [string, ...string[]];
  readonly project?: string;
}

const scratch = mkdtempSync(join(tmpdir(), "damarena-install-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

function emptyFolder(): string {
  return mkdtempSync(join(scratch, "folder-"));
}

function run(cwd: string, [program = "", ...args]: readonly string[]): string {
  return execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });
}

function npm(cwd: string, ...args: string[]): string {
  const program = process.env["npm_execpath"];
  assert(program !== undefined, 'start this with "npm run check:install"');
  return run(cwd, [process.execPath, program, ...args, "--no-audit", "--no-fund"]);
}

let packed: string | undefined;

function tarball(): string {
  if (packed !== undefined) return packed;
  const [{ filename }]: [{ filename: string }] = JSON.parse(
    npm(ROOT, "pack", "--json", "--pack-destination", scratch),
  );
  return (packed = join(scratch, filename));
}

/** On Windows npm's launcher is a batch file, which only a shell can start. */
function commandIn(bin: string, modules: string): Installation["command"] {
  return WINDOWS
    ? [process.execPath, join(modules, "damarena/dist/cli/main.js")]
    : [join(bin, "damarena")];
}

function inProject(source: string): Installation {
  const project = emptyFolder();
  writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));
  npm(project, "install", source);
  const modules = join(project, "node_modules");
  return { command: commandIn(join(modules, ".bin"), modules), project };
}

function globally(...words: string[]): Installation {
  const prefix = emptyFolder();
  mkdirSync(join(prefix, "lib"));
  npm(emptyFolder(), "install", "--global", "--prefix", prefix, ...words);
  return { command: commandIn(join(prefix, "bin"), join(prefix, "node_modules")) };
}

const WAYS: Readonly<Record<string, () => Installation>> = {
  tarball: () => inProject(tarball()),
  "global-tarball": () => globally(tarball()),
  git: () => inProject(GIT_URL),
  "global-git": () => globally("--install-links", GIT_URL),
};

function checkVersion({ command }: Installation, cwd: string): void {
  const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  assert.equal(run(cwd, [...command, "--version"]).trim(), version);
}

/** `pattern` needs the shipped weights, and `greedy` the loader of TypeScript modules. */
function checkMatch({ command }: Installation, cwd: string): void {
  const words = "match pattern greedy --nodes 200 --pairs 2 --json".split(" ");
  const report: Report = JSON.parse(run(cwd, [...command, ...words]));
  assert.deepEqual([report.status, report.games], ["finished", 4]);
  assert.equal(report.pairings[0]?.dependsOnForfeits, false);
}

async function checkServe(
  { command: [program, ...args] }: Installation,
  cwd: string,
): Promise<void> {
  const server = spawn(program, [...args, "serve", "--port", "0", "--json"], {
    cwd,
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
function checkLibrary(project: string): void {
  writeFileSync(join(project, "program.ts"), PROGRAM);
  const compiler = join(ROOT, "node_modules/typescript/bin/tsc");
  const flags = "--strict --module nodenext --target es2023 --skipLibCheck false".split(" ");
  run(project, [process.execPath, compiler, ...flags, "program.ts"]);
  assert.equal(run(emptyFolder(), [process.execPath, join(project, "program.js")]).trim(), "4 9");
}

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(WAYS);
for (const way of chosen) {
  const install = WAYS[way];
  assert(install !== undefined, `the ways are ${Object.keys(WAYS).join(", ")}`);
  console.log(`${way}: installing`);
  const installation = install();
  const cwd = emptyFolder();
  checkVersion(installation, cwd);
  checkMatch(installation, cwd);
  await checkServe(installation, cwd);
  if (installation.project !== undefined) checkLibrary(installation.project);
  console.log(`${way}: works on Node ${process.versions.node}`);
}
