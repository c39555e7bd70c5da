// Installs and builds whatever is missing or out of date. This file and the scripts that it uses are
// JavaScript because they run before there is a compiler. They print only to standard error.
//
// With `--build-only` it is the `prepare` script, which npm runs after `npm ci`, before it packs,
// and in its own clone when it installs from a git URL. A build needs no SQLite.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { npm } from "./npm.js";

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
 * @param {string} script
 * @returns {boolean} whether it succeeded
 */
function node(script) {
  return spawnSync(process.execPath, [script], { cwd: root, stdio: ["ignore", 2, 2] }).status === 0;
}

/** @returns {boolean} whether the right packages are there, as after `npm ci` by hand */
function hasPackages() {
  const listing = join(root, "node_modules/.package-lock.json");
  if (!existsSync(listing)) return false;
  const present = JSON.parse(readFileSync(listing, "utf8")).packages;
  const wanted = JSON.parse(readFileSync(join(root, "package-lock.json"), "utf8")).packages;
  return Object.entries(wanted).every(
    ([path, { version, optional }]) =>
      path === "" || optional || present[path]?.version === version,
  );
}

/** @returns {void} */
function installPackages() {
  if (hasPackages()) return;
  console.error("Installing.");
  // No package needs its install script, and our `prepare` would start this file again.
  if (!npm(root, "ci", "--include=dev", "--ignore-scripts")) throw new Error('"npm ci" failed');
}

/** @returns {Promise<void>} */
async function build() {
  console.error("Building.");
  const { buildCode, pruneTypes } = await import("./build.js");
  await buildCode();
  if (!node("node_modules/typescript/bin/tsc")) throw new Error("the source does not compile");
  pruneTypes();
}

/**
 * To install from a git URL, npm starts another npm in a temporary clone. With `--global` that one
 * links the clone into place, and the install then fails obscurely when the clone is removed.
 * @returns {void}
 */
function refuseLinkToClone() {
  const { _PACOTE_NO_PREPARE_: inClone, npm_config_global, npm_config_install_links } = process.env;
  if (inClone && npm_config_global === "true" && npm_config_install_links !== "true")
    throw new Error('to install globally from a git URL, add "--install-links"');
}

try {
  refuseLinkToClone();
  const packages = hashOf(["package-lock.json"]);
  if (process.argv.includes("--build-only")) installPackages();
  else {
    const sqlite = hashOf(["scripts/sqlite-node20/package-lock.json"]);
    await once("node_modules/.stamp", `${packages} ${sqlite} ${process.version}`, () => {
      installPackages();
      if (!node("scripts/sqlite-node20/install.js")) throw new Error("SQLite is not ready");
    });
  }
  await once(
    "dist/.stamp",
    `${packages} ${hashOf(["src", "tsconfig.json", "scripts/build.js"])}`,
    build,
  );
} catch (error) {
  console.error(`Set-up stopped: ${error instanceof Error ? error.message : String(error)}`);
  process.exit(1);
}
