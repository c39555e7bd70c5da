// Other people's Windows programs, defined as the manual has them. They only ever call us, on loopback.

import { strict as assert } from "node:assert";
import { cpSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Workspace } from "./workspace.js";

/** Scan 3.1, with `scan.ini` and `data` beside it. */
export async function scan(space: Workspace, program: string): Promise<void> {
  for (const name of [basename(program), "scan.ini", "data"])
    cpSync(join(dirname(program), name), space.path(`scan/${name}`), { recursive: true });
  space.define("scan", {
    protocol: "hub",
    command: basename(program),
    args: ["hub"],
    cwd: "../scan",
    options: { book: false, "tt-size": 20, "bb-size": 0 },
  });
  assert.match(await space.succeed("engine check scan"), /passed all/);
  const { pairings } = await space.play("match scan random --depth 6 --pairs 2", 4);
  assert.equal(pairings[0]?.wins, 4);
}

export async function mobyDam(space: Workspace, program: string): Promise<void> {
  // It writes its logs into its working directory.
  cpSync(program, space.path("mobydam/mobydam.exe"));
  space.define("moby", {
    protocol: "dxp",
    command: "./mobydam",
    args: ["-c", "127.0.0.1", "-p", "{port}", "-t", "20"],
    cwd: "../mobydam",
    listen: true,
    fractionalMinutes: true,
    consoleInput: true,
  });
  const { pairings } = await space.play("match moby random --tc 3 --time-margin 10 --pairs 2", 4);
  assert.equal(pairings[0]?.wins, 4);
}
