// Installs and builds whatever is missing or out of date. This file, `build.js` and `start.js` are
// JavaScript because they run before there is a compiler. They print only to standard error.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));

/**
 * @param {string} path
 * @returns {string[]} the file, or the files in the folder, without editors' hidden ones
 */
function filesIn(path) {
  if (!statSync(join(root, path)).isDirectory()) return [path];
  const names = readdirSync(join(root, path)).filter((name) => !name.startsWith("."));
  return names.toSorted().flatMap((name) => filesIn(join(path, name)));
}

/**
 * @param {string[]} paths
 * @returns {string}
 */
function hashOf(paths) {
  const hash = createHash("sha256");
  for (const file of paths.flatMap(filesIn))
    hash.update(file).update(readFileSync(join(root, file)));
  return hash.digest("hex");
}

/**
 * Does `work` unless the file `stamp` shows that it was done for this `state`.
 * @param {string} stamp
 * @param {string} state
 * @param {() => void | Promise<void>} work
 * @returns {Promise<void>}
 */
async function once(stamp, state, work) {
  const file = join(root, stamp);
  if (existsSync(file) && readFileSync(file, "utf8") === state) return;
  rmSync(file, { force: true });
  await work();
  writeFileSync(file, state);
}

/**
 * @param {string} command
 * @param {string[]} args
 * @returns {void}
 */
function run(command, args) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = command === "npm" && process.platform === "win32";
  const { status } = spawnSync(command, args, { cwd: root, stdio: ["ignore", 2, 2], shell });
  if (status !== 0) throw new Error(`"${[command, ...args].join(" ")}" failed`);
}

/** @returns {boolean} whether the right packages are there, as after `npm ci` by hand */
function installed() {
  const listing = join(root, "node_modules/.package-lock.json");
  if (!existsSync(listing)) return false;
  const present = JSON.parse(readFileSync(listing, "utf8")).packages;
  const wanted = JSON.parse(readFileSync(join(root, "package-lock.json"), "utf8")).packages;
  const complete = Object.entries(wanted).every(
    ([path, { version, optional }]) =>
      path === "" || optional || present[path]?.version === version,
  );
  const probe = "new (require('better-sqlite3'))(':memory:')";
  return complete && spawnSync(process.execPath, ["-e", probe], { cwd: root }).status === 0;
}

/** @returns {void} */
function install() {
  if (installed()) return;
  console.error("Installing. If SQLite has to be compiled here, that takes about two minutes.");
  run("npm", ["ci", "--include=dev", "--no-audit", "--no-fund", "--loglevel=error"]);
}

/** @returns {Promise<void>} */
async function build() {
  console.error("Building.");
  await (await import("./build.js")).buildCode();
  run(process.execPath, [join(root, "node_modules/typescript/bin/tsc")]);
}

try {
  const packages = hashOf(["package-lock.json"]);
  await once("node_modules/.stamp", `${packages} ${process.versions.modules}`, install);
  await once(
    "dist/.stamp",
    `${packages} ${hashOf(["src", "tsconfig.json", "scripts/build.js"])}`,
    build,
  );
} catch (error) {
  console.error(`Set-up stopped: ${error instanceof Error ? error.message : String(error)}`);
  process.exit(1);
}
