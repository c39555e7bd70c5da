import { expect, test } from "vitest";
import { workspace } from "../support/workspace.js";

test("the word help lists the commands, as --help does", async () => {
  const space = workspace();
  expect(await space.succeed("help")).toBe(await space.succeed("--help"));
});

test("the help of a subcommand lists its own flags, and not those of its parent", async () => {
  const help = await workspace().succeed("problems generate --help");
  expect(help.match(/^ +--out /gm)).toHaveLength(1);
  expect(help).not.toContain("--grade");
});
