// Installs damarena for Windows, and plays real matches with it under wine. It needs wine, micromamba
// and the npm registry. Arguments choose among the checks.
//
//   npm run check:windows -- [CHECK...] [--scan scan.exe] [--moby mobydam.exe] [--node node.exe]

import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import * as engines from "./check-windows/engines.js";
import * as peers from "./check-windows/peers.js";
import * as runs from "./check-windows/runs.js";
import { DRIVE_C, runningPrograms, setUpWine, until, windowsNode } from "./check-windows/wine.js";
import { install, Workspace } from "./check-windows/workspace.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { scan: { type: "string" }, moby: { type: "string" }, node: { type: "string" } },
});

type Check = (space: Workspace) => Promise<void>;

/** `undefined` if the flag with the peer's path is not given. */
function withPeer(
  check: (space: Workspace, program: string) => Promise<void>,
  program: string | undefined,
): Check | undefined {
  return program === undefined ? undefined : (space) => check(space, resolve(program));
}

const CHECKS: Readonly<Record<string, Check | undefined>> = {
  "built-in": runs.builtIn,
  resume: runs.resume,
  archives: runs.archives,
  serve: runs.serve,
  module: engines.module,
  hub: (space) => engines.hub(space, node),
  drives: engines.twoDrives,
  batch: engines.batchFile,
  dxp: engines.dxp,
  console: engines.consoleInput,
  hang: engines.hang,
  killed: engines.killedWithEngines,
  scan: withPeer(peers.scan, values.scan),
  moby: withPeer(peers.mobyDam, values.moby),
};

/** Wine's own programs come and go, so only those that a check starts are looked for. */
async function nothingIsLeft(): Promise<void> {
  await until("no program is left running", async () =>
    (await runningPrograms()).every((name) => !/^(node|mine|cmd|scan|moby)/.test(name)),
  );
  await until("no engine's folder is left", () =>
    readdirSync(`${DRIVE_C}/users`, { recursive: true, withFileTypes: true }).every(
      ({ name }) => !name.startsWith("damarena-engine-"),
    ),
  );
}

const unknown = positionals.find((name) => !Object.hasOwn(CHECKS, name));
if (unknown !== undefined) {
  console.error(`there is no check "${unknown}"; the checks are ${Object.keys(CHECKS).join(", ")}`);
  process.exit(2);
}

console.log(`setting up under ${await setUpWine()}`);
const node = values.node === undefined ? windowsNode() : resolve(values.node);
const installation = install(node);

for (const name of positionals.length > 0 ? positionals : Object.keys(CHECKS)) {
  const check = CHECKS[name];
  if (check === undefined) {
    console.log(`${name}: SKIPPED, as --${name} does not give its program`);
    continue;
  }
  const start = performance.now();
  try {
    await check(new Workspace(installation));
    await nothingIsLeft();
  } catch (error) {
    // What a failed check leaves behind would fail the next ones too.
    console.error(`${name}: FAILED`, error);
    process.exit(1);
  }
  console.log(`${name}: passed in ${Math.round((performance.now() - start) / 1000)} s`);
}
