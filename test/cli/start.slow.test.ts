import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, workspace } from "../support/workspace.js";

test("npm start ends in a pass, and names what to try next", () => {
  const output = execFileSync(process.execPath, [join(ROOT, "scripts/start.js")], {
    env: { ...process.env, INIT_CWD: workspace().folder },
    encoding: "utf8",
    stdio: "pipe",
  });
  expect(output).toMatch(
    /^Passed: pattern is stronger.*To try next:\n {2}npm .* start -- serve$/ms,
  );
});
