// Engines in processes of their own: starting them, playing them, and ending them.

import { strict as assert } from "node:assert";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Report } from "../../src/index.js";
import { playedPast } from "./runs.js";
import { DRIVE_C, ROOT, runningPrograms, windowsPath } from "./wine.js";
import { nativeGames, type Workspace } from "./workspace.js";

const ENGINE = "classic:nodes=300";
const AGAINST = "material:nodes=300 --tc 600 --pairs 2 --seed 3 --concurrency 2";

/** However our engine is reached, it must play the games that it plays in the pool. */
async function playsAsBuiltIn(space: Workspace, name: string): Promise<void> {
  await space.play(`match ${name} ${AGAINST}`, 4);
  assert.deepEqual(await space.games(), nativeGames(`match ${ENGINE} ${AGAINST}`));
}

function serving(space: Workspace, flags = ""): string[] {
  return [space.installation.main, ...`engine serve ${ENGINE} ${flags}`.trim().split(" ")];
}

export async function module(space: Workspace): Promise<void> {
  space.write("mine/pick.mjs", "export const pick = (moves) => moves.at(-1);\n");
  space.write(
    "mine/last.mjs",
    `import { pick } from "./pick.mjs";
     export default { think: (game) => ({ move: pick(game.position.legalMoves()) }) };`,
  );
  const games = "random --pairs 2 --seed 4";
  await space.play(String.raw`match mine\last.mjs ${games}`, 4);
  const played = await space.games();
  await space.succeed(String.raw`engine freeze mine\last.mjs v1`);
  space.write("mine/pick.mjs", "export const pick = (moves) => moves[0];\n");
  await space.play(`match v1 ${games}`, 4);
  assert.deepEqual(await space.games(), played);
}

/** The program lies beside its definition and is named without a path, as Windows users do. */
export async function hub(space: Workspace, node: string): Promise<void> {
  space.define("mine", { protocol: "hub", command: "mine.exe", args: serving(space), cwd: ".." });
  copyFileSync(node, space.path("engines/mine.exe"));
  await playsAsBuiltIn(space, "mine");
  assert.match(await space.succeed("engine check mine"), /passed all/);
}

/** The workspace is on drive Z. */
export async function twoDrives(space: Workspace): Promise<void> {
  writeFileSync(join(DRIVE_C, "weights.bin"), "weights");
  const files = [String.raw`C:\weights.bin`];
  space.define("mine", {
    protocol: "hub",
    command: space.installation.node,
    args: ["mine.cjs"],
    files,
  });
  space.write(
    "engines/mine.cjs",
    `const words = ${JSON.stringify(serving(space))};
     process.argv.splice(1, Infinity, ...words);
     import(require("url").pathToFileURL(words[0]));`,
  );
  await space.succeed("engine freeze mine v1");
  const { engines } = await space.json<{ engines: { identity: string }[] }>("engine list mine v1");
  assert.equal(engines[1]?.identity, engines[0]?.identity);
  assert.equal(space.read("engines/v1/C/weights.bin"), "weights");
}

export async function batchFile(space: Workspace): Promise<void> {
  const { node, main } = space.installation;
  space.write(
    "engines/note.cjs",
    `require("fs").writeFileSync("noted.json", JSON.stringify(process.argv.slice(2)));`,
  );
  space.write(
    "engines/run.bat",
    `"${node}" note.cjs %*\n"${node}" "${main}" engine serve ${ENGINE}\n`,
  );
  const args = ["two words", "a&b|c>d"];
  space.define("mine", { protocol: "hub", command: "run", args });
  await playsAsBuiltIn(space, "mine");
  assert.deepEqual(JSON.parse(space.read("engines/noted.json")), args);
}

export async function dxp(space: Workspace): Promise<void> {
  const args = serving(space, "--protocol dxp --port {port}");
  space.define("mine", { protocol: "dxp", command: space.installation.node, args });
  await playsAsBuiltIn(space, "mine");
}

/** It plays only if it finds its console, its arguments, its settings and its data as they should be. */
export async function consoleInput(space: Workspace): Promise<void> {
  const args = ["two words", 'a "quote', "%PATH% & more", "ends\\"];
  mkdirSync(space.path("mine/data"), { recursive: true });
  space.write("mine/data/eval", "weights");
  space.write(
    "mine/picky.cjs",
    `const assert = require("assert"), { readFileSync } = require("fs");
     assert(require("tty").isatty(0), "no console");
     assert.deepEqual(process.argv.slice(2), ${JSON.stringify(args)});
     assert.equal(readFileSync("data/eval", "utf8"), "weights");
     const words = ${JSON.stringify(serving(space, "--protocol dxp --connect --port"))};
     process.argv.splice(1, Infinity, ...words, readFileSync("port.ini", "utf8"));
     import(require("url").pathToFileURL(words[0]));`,
  );
  space.define("mine", {
    protocol: "dxp",
    command: space.installation.node,
    args: ["picky.cjs", ...args],
    cwd: String.raw`..\mine`,
    listen: true,
    consoleInput: true,
    settings: { "port.ini": "{port}" },
  });
  await playsAsBuiltIn(space, "mine");
  assert.equal(readFileSync(space.path("mine/data/eval"), "utf8"), "weights");
}

/** The tests' scripted engine, in a temporary folder of its own. It ignores `quit`, and has a child. */
function defineStubborn(space: Workspace, script: object): void {
  const { node, library } = space.installation;
  const args = [
    windowsPath(join(ROOT, "test/support/hub-engine.js")),
    JSON.stringify({
      ...script,
      stubborn: true,
      library: pathToFileURL(library, { windows: true }),
    }),
  ];
  space.define("mine", { protocol: "hub", command: node, args, settings: { "mine.ini": "" } });
}

/** Wine's taskkill refuses to end a tree, so this also shows that a failure of taskkill is survived. */
export async function hang(space: Workspace): Promise<void> {
  defineStubborn(space, { on: { 2: "hang" } });
  const { status, endings } = await space.json<Report>(
    "match mine random --pairs 1 --hang-timeout 2 --concurrency 1",
  );
  assert.deepEqual([status, endings], ["finished", { hang: 2 }]);
}

/** The assertion is the one made after every check: no process may be left running. */
export async function killedWithEngines(space: Workspace): Promise<void> {
  defineStubborn(space, {});
  const run = space.start("match mine random --pairs 1000000 --concurrency 1");
  await playedPast(space, run, 0);
  const nodes = (await runningPrograms()).filter((name) => name === "node.exe");
  assert(nodes.length >= 4, "damarena, its reaper, the engine and its child are not all seen");
  run.child.kill("SIGKILL");
  await run.done;
}
