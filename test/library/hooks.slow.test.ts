import { expect, onTestFinished, test } from "vitest";
import { runJob } from "../../src/index.js";
import { workspace } from "../support/workspace.js";

test("onNotice is told of each finished round", async () => {
  const space = workspace();
  // A training writes its engines to the current folder.
  const home = process.cwd();
  process.chdir(space.folder);
  onTestFinished(() => process.chdir(home));

  const notices: string[] = [];
  await runJob("rounds", {
    engine: "classic:edge=100,centre=-100",
    rounds: 1,
    games: 240,
    nodes: 30,
    epochs: 2,
    sprt: "0,100",
    eloPairs: 0,
    book: "ballot",
    seed: 1,
    concurrency: 1,
    db: space.db,
    onNotice: (line) => notices.push(line),
  });
  expect(notices).toEqual([expect.stringMatching(/^Finished round 1 of 1: /)]);
});
