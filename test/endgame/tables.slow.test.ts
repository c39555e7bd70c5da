import { readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { workspace } from "../support/workspace.js";

test("a damaged table is named and never probed, and a build replaces only what it must", async () => {
  const space = workspace();
  const run = (command) => space.run(command, { env: { DAMARENA_CACHE: "cache" } });
  const probe = "tablebase probe --fen W:W32,33:B18 --json";
  expect(JSON.parse((await run(probe)).stdout)).toMatchObject({
    result: "win",
    plies: 3,
    line: ["32-28", "18-22", "28x17"],
  });

  const file = (name) => space.path(`cache/tables/${name}.damt`);
  writeFileSync(file("KM-K"), readFileSync(file("KM-K")).fill(7, 5000, 5001));
  expect(await run(probe)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("KM-K.damt: the table is damaged"),
  });
  truncateSync(file("K-M"), 100);
  expect((await run(probe)).stderr).toContain("K-M.damt: the table is not of the right length");
  rmSync(file("MM-M"));
  expect(JSON.parse((await run("tablebase build --pieces 3 --json")).stdout).built).toBe(3);
  expect((await run(probe)).status).toBe(0);
});
