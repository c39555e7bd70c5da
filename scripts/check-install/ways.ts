// The ways to install that docs/reference/installing.md gives. A clone and the git URL have the
// last commit, and the tarball has the work tree.

import { strict as assert } from "node:assert";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { emptyFolder, ROOT, run, type Toolchain } from "./toolchain.js";

const GIT_URL = `git+${pathToFileURL(ROOT).href.replace(/\/$/, "")}`;

export interface Installation {
  readonly toolchain: Toolchain;
  /** The program that the shell would find. */
  readonly command: readonly [string, ...string[]];
  /** The folder of a program that can import the library. */
  readonly project?: string;
}

let packed: string | undefined;

function tarball(): string {
  if (packed !== undefined) return packed;
  const folder = emptyFolder();
  run({ env: process.env }, ROOT, ["npm", "pack", "--pack-destination", folder]);
  return (packed = join(folder, String(readdirSync(folder)[0])));
}

/** npm 12 refuses a git URL without this, and earlier ones only warn of it. */
const ALLOW_GIT = "--allow-git=all";

function inProject(toolchain: Toolchain, ...words: string[]): Installation {
  const project = emptyFolder();
  writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));
  run(toolchain, project, ["npm", "install", ...words]);
  return { toolchain, command: [join(project, "node_modules/.bin/damarena")], project };
}

function globally(toolchain: Toolchain, cwd: string, ...words: string[]): Installation {
  const prefix = emptyFolder();
  mkdirSync(join(prefix, "lib"));
  run({ env: { ...toolchain.env, npm_config_prefix: prefix } }, cwd, ["npm", ...words]);
  return { toolchain, command: [join(prefix, "bin/damarena")] };
}

function checkout(toolchain: Toolchain): Installation {
  const clone = emptyFolder();
  const started = performance.now();
  run(toolchain, clone, ["git", "clone", "--quiet", ROOT, "."]);
  assert.match(run(toolchain, clone, ["npm", "start"]), /^Passed: /m);
  console.log(`    ${((performance.now() - started) / 1000).toFixed(0)} s from clone to verdict`);
  return globally(toolchain, clone, "link");
}

export const WAYS: Readonly<Record<string, (toolchain: Toolchain) => Installation>> = {
  checkout,
  tarball: (toolchain) => inProject(toolchain, tarball()),
  "global-tarball": (toolchain) =>
    globally(toolchain, emptyFolder(), "install", "--global", tarball()),
  git: (toolchain) => inProject(toolchain, ALLOW_GIT, GIT_URL),
  "global-git": (toolchain) =>
    globally(toolchain, emptyFolder(), "install", "-g", "--install-links", ALLOW_GIT, GIT_URL),
};
