import { expect, test } from "vitest";
import { runMatch } from "../../src/index.js";
import { remarks } from "../../src/results/wording/run.js";
import { workspace } from "../support/workspace.js";

async function remarksOn(settings) {
  const { db } = workspace();
  const engines = { first: "classic", second: "material" };
  const report = await runMatch({ ...engines, depth: 2, seed: 1, concurrency: 1, db, ...settings });
  const texts = [...remarks(report, { db: "my.db" })].map(({ text }) => text);
  return { outcome: report.outcome, text: texts.join("\n") };
}

test("a test that has used all its pairs says how to play more", async () => {
  expect(await remarksOn({ sprt: "0,5", pairs: 3 })).toEqual({
    outcome: "inconclusive",
    text: 'The test has used all its pairs. To play more: "damarena resume 1 --pairs 6 --db my.db".',
  });
});

test("only a decided test says that its Elo is corrected", async () => {
  expect(await remarksOn({ sprt: "0,20" })).toEqual({
    outcome: "passed",
    text: expect.stringMatching(
      /^A test tends to stop after a streak\. The Elo is corrected[^\n]*$/,
    ),
  });
  expect(await remarksOn({ pairs: 3 })).toEqual({ outcome: null, text: "" });
});
