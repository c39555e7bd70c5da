import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { ROOT, workspace } from "../support/workspace.js";

/** The first release, whose kernel's source has no subfolders. */
const RELEASE = "2dc3b6e";

test("an engine frozen at a release has that release's identity, though its source lay flat", async (context) => {
  if (spawnSync("git", ["cat-file", "-e", `${RELEASE}^{commit}`], { cwd: ROOT }).status !== 0)
    context.skip(`freezing a release needs a clone that has commit ${RELEASE}`);
  const space = workspace();
  const { identity } = await space.json(`engine freeze classic old --revision ${RELEASE}`);
  expect(identity).toMatch(/^e7439392/);
  expect((await space.json("analyse --engine old --depth 3")).depth).toBe(3);
});
