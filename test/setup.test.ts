import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { minVersion, satisfies } from "semver";
import { expect, test } from "vitest";
import { ROOT, workspace } from "./support/workspace.js";

const lockfile = (folder) => readFileSync(join(ROOT, folder, "package-lock.json"), "utf8");

test("npm does not start node-gyp for the SQLite that brings its binaries", () => {
  // npm reads this from the lockfile and not from the package, but drops it when it rewrites the
  // lockfile. Put it back by hand: without it, npm 10 and 11 need Python and make for a git URL.
  expect(JSON.parse(lockfile(".")).packages["node_modules/better-sqlite3"].gypfile).toBe(false);
});

test.each([".", "scripts/sqlite-node20"])("the lockfile in %s names no registry", (folder) => {
  expect(lockfile(folder)).not.toContain('"resolved"');
});

const { engines } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

test.each(engines.node.split("||").map((range) => minVersion(range).version))(
  "every package, bundled or installed, supports Node %s",
  (node) => {
    const packagesIn = (folder) => JSON.parse(lockfile(folder)).packages;
    // Before Node 22.14, the SQLite of the second lockfile takes the place of the first one's.
    const oldSqlite = satisfies(node, "<22.14") ? packagesIn("scripts/sqlite-node20") : {};
    const unsupported = [packagesIn("."), oldSqlite]
      .flatMap((packages) => Object.entries(packages))
      .filter(
        ([path, entry]) =>
          path !== "node_modules/better-sqlite3" || entry === (oldSqlite[path] ?? entry),
      )
      .filter(([, entry]) => !entry.optional && !satisfies(node, entry.engines?.node ?? "*"));
    expect(unsupported.map(([path]) => path)).toEqual([]);
  },
);

test("a set-up whose SQLite does not open says what to do, and is not marked as done", () => {
  const space = workspace();
  for (const name of ["setup.js", "npm.js", "sqlite-node20/install.js"])
    cpSync(join(ROOT, "scripts", name), space.path(`scripts/${name}`));
  // Here npm reports success for an install that brings nothing.
  const empty = JSON.stringify({ lockfileVersion: 3, packages: {} });
  for (const folder of [".", "scripts/sqlite-node20"]) {
    space.write(`${folder}/package.json`, JSON.stringify({ type: "module" }));
    space.write(`${folder}/package-lock.json`, empty);
  }
  space.write("node_modules/.package-lock.json", empty);

  const { status, stderr } = spawnSync(process.execPath, [space.path("scripts/setup.js")], {
    encoding: "utf8",
    env: { ...process.env, NODE_PATH: "" },
  });
  expect(status).toBe(1);
  expect(stderr).toMatch(/SQLite does not open on Node .*: Cannot find module .*\n.*type /);
  expect(existsSync(space.path("node_modules/.stamp"))).toBe(false);
});
