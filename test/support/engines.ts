import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { stringify } from "smol-toml";
import { WINDOWS } from "./system.js";
import { MAIN, ROOT } from "./workspace.js";

export function define(space, name, settings) {
  return space.write(`engines/${name}.toml`, stringify(settings));
}

/** Defines the engine `mine` as `hub-engine.js` with this script. */
export function scriptedHub(space, script = {}, settings = {}) {
  const args = [
    join(ROOT, "test/support/hub-engine.js"),
    JSON.stringify({ ...script, library: pathToFileURL(join(ROOT, "dist/index.js")) }),
  ];
  return define(space, "mine", {
    protocol: "hub",
    command: process.execPath,
    args,
    cwd: "..",
    ...settings,
  });
}

/** Defines `name` as one of our own engines, served by a process of its own. */
export function served(space, name, words, settings = {}) {
  const args = [MAIN, "engine", "serve", ...words.split(" ")];
  return define(space, name, { protocol: "hub", command: process.execPath, args, ...settings });
}

/** Defines `name` as one of our own engines, which multiplies the limits that it is told by `factors`. */
export function misreading(space, name, engine, factors) {
  const proxy = [join(ROOT, "test/support/misreading-engine.js"), JSON.stringify(factors)];
  const args = [...proxy, MAIN, "engine", "serve", engine];
  return define(space, name, { protocol: "hub", command: process.execPath, args });
}

export function startedPids(space) {
  return existsSync(space.path("pids")) ? space.read("pids").trim().split("\n") : [];
}

function isAlive(pid) {
  try {
    return process.kill(Number(pid), 0);
  } catch {
    return false;
  }
}

/** The scripted engines' processes that still run. An orphan that waits for init to reap it does not. */
export function strays(space) {
  if (WINDOWS) return startedPids(space).filter(isAlive);
  const { stdout } = spawnSync("ps", ["-o", "pid=,stat=", "-p", startedPids(space).join()], {
    encoding: "utf8",
  });
  return stdout.split("\n").filter((line) => /\d+ +[^Z ]/.test(line));
}
