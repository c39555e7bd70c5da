import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { ROOT, workspace } from "./support/workspace.js";

test("the layer check finds an import against the direction", () => {
  const space = workspace();
  space.write(
    "src/stats/up.ts",
    'import { a } from "../input/a.js";\nawait import("../store/b.js");',
  );
  const check = ["--import", "tsx", "scripts/check-layers.ts", space.path("src")];
  const { status, stdout } = spawnSync(process.execPath, check, { cwd: ROOT, encoding: "utf8" });
  expect([status, stdout.trim().split("\n")]).toEqual([
    1,
    [expect.stringContaining("stats may not import ../store/b.js")],
  ]);
});
