import { expect, test } from "vitest";
import { workspace } from "../support/workspace.js";

test("without a name, the default engine is served", async () => {
  const { child, done } = workspace().start("engine serve");
  child.stdin.end("hub\n");
  expect((await done).stdout).toMatch(/^id name=neural /);
});
