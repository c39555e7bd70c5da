import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { ROOT, workspace } from "./support/workspace.js";

test("the layer check finds an import against the direction, a cycle and a crowded folder", () => {
  const space = workspace();
  space.write(
    "src/stats/up.ts",
    'import { a } from "../input/a.js";\nawait import("../store/b.js");',
  );
  space.write("src/game/a.ts", 'import type { B } from "./b.js";');
  space.write("src/game/b.ts", 'import { c } from "./c.js";');
  space.write("src/game/c.ts", 'export { a } from "./a.js";');
  for (let number = 0; number < 21; number++) {
    space.write(`src/run/${number}.ts`, 'import "../game/a.js";');
    space.write(`src/cli/commands/${number}.ts`, "");
  }
  const check = ["--import", "tsx", "scripts/check-layers.ts", space.path("src")];
  const { status, stdout } = spawnSync(process.execPath, check, { cwd: ROOT, encoding: "utf8" });
  expect([status, stdout.trim().split("\n")]).toEqual([
    1,
    [
      expect.stringMatching(/^import cycle: .*a\.ts -> .*b\.ts -> .*c\.ts -> .*a\.ts$/),
      expect.stringContaining("stats may not import ../store/b.js"),
      expect.stringContaining("run: 21 files are more than 20"),
    ],
  ]);
});
