import { expect, test } from "vitest";
import { workspace } from "../support/workspace.js";

test("the word help lists the commands, as --help does", async () => {
  const space = workspace();
  expect(await space.succeed("help")).toBe(await space.succeed("--help"));
});
