import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { ROOT, workspace } from "../support/workspace.js";

/** The first release, whose kernel's source has no subfolders. */
const RELEASE = "2dc3b6e";

test("an engine frozen at a release searches as that release did, though its source lay flat", async (context) => {
  if (spawnSync("git", ["cat-file", "-e", `${RELEASE}^{commit}`], { cwd: ROOT }).status !== 0)
    context.skip(`freezing a release needs a clone that has commit ${RELEASE}`);
  const space = workspace();
  await space.succeed(`engine freeze classic old --revision ${RELEASE}`);
  // These are the figures of the release's own kernel, whose identity begins with e7439392.
  expect(await space.json("analyse --engine old --depth 10")).toMatchObject({
    move: "31-27",
    score: 1,
    nodes: 53_253,
  });
});
