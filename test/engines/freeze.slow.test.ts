import { execFileSync } from "node:child_process";
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, workspace } from "../support/workspace.js";

test("an edited kernel is not played until it is built, and its earlier version can be frozen", async () => {
  const checkout = workspace();
  for (const part of ["dist", "engines", "src/kernel", "package.json"]) {
    cpSync(join(ROOT, part), checkout.path(part), { recursive: true });
  }
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@t.invalid", ...args], {
      cwd: checkout.folder,
    });
  git("init", "-q");
  git("add", "engines", "src");
  git("commit", "-qm", "first");
  // On Node 20, the SQLite that locks a build is under scripts.
  for (const part of ["node_modules", "scripts"])
    symlinkSync(join(ROOT, part), checkout.path(part), "junction");

  const space = workspace({ main: checkout.path("dist/cli/main.js") });
  const [{ identity }] = (await space.json("engine list classic")).engines;
  checkout.write(
    "src/kernel/eval/material.ts",
    checkout.read("src/kernel/eval/material.ts").replace("300", "350"),
  );
  checkout.write("engines/classic.toml", "[options]\ncentre = 50");

  expect(await space.refusal("analyse --engine classic")).toContain(
    "the kernel is older than its source",
  );
  expect(await space.refusal("engine freeze classic base --revision nowhere")).toContain(
    'no git revision "nowhere"',
  );
  expect((await space.json("engine freeze classic base --revision HEAD")).identity).toBe(identity);
  expect((await space.json("analyse --engine base --depth 3")).depth).toBe(3);
});
