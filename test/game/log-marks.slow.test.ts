import { expect, test } from "vitest";
import { scriptedHub } from "../support/engines.js";
import { workspace } from "../support/workspace.js";

test("the log marks the start and the result of each game", async () => {
  const space = workspace();
  scriptedHub(space, {});
  await space.succeed("match mine random --depth 1 --pairs 1 --concurrency 1 --log talk.log");
  const marks = [...space.read("talk.log").matchAll(/Z (\S+) = (.*)/g)];
  const [one, other] = space.countedGames();
  expect(marks.map(([, label]) => label)).toEqual(Array(4).fill("mine#1"));
  expect(marks.map(([, , mark]) => mark)).toEqual([
    "game 1/0/0 starts: mine has White, and random has Black",
    expect.stringContaining(`game 1/0/0 ends ${one.result} by `),
    "game 1/0/1 starts: random has White, and mine has Black",
    expect.stringContaining(`game 1/0/1 ends ${other.result} by `),
  ]);
});

test("analyse logs an external engine, and warns that a built-in one has no messages", async () => {
  const space = workspace();
  scriptedHub(space, {});
  await space.succeed("analyse --engine mine --depth 1 --log talk.log");
  expect(space.read("talk.log")).toMatch(/mine > go think\n[^]*mine < done move=/);
  const { stderr } = await space.run("analyse --engine classic --depth 1 --log talk.log");
  expect(stderr).toContain("--log has no effect");
});
