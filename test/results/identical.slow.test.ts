import { expect, test } from "vitest";
import { progressLines } from "../../src/cli/text/progress.js";
import { runMatch } from "../../src/index.js";
import { workspace } from "../support/workspace.js";

/** Time management has no effect at a depth, so these two builds differ only on a clock. */
const [first, second] = ["classic:movesAhead=2,name=new", "classic"];
const MATCH = `match ${first} ${second} --depth 1 --seed 1 --exit-verdict`;

test("a test for a gain ends after 300 pairs of the same moves, and says what to try", async () => {
  const space = workspace();
  const { status, stdout } = await space.run(`${MATCH} --sprt 0,5`);
  expect(status).toBe(4);
  expect(stdout.replaceAll("\n", " ")).toMatch(
    /Identical: .*new and classic played the same moves in all 300 pairs.*--tc.*--book/,
  );
  expect(await space.json("report")).toMatchObject({
    status: "finished",
    outcome: "identical",
    games: 600,
    pairings: [{ identical: true, identicalPairs: 300 }],
  });
  expect((await space.json("runs")).runs).toMatchObject([{ outcome: "identical" }]);
  expect(await space.refusal("resume --pairs 600000")).toContain("has its verdict");
});

test("a test with wide bounds that fails on the same moves is identical too", async () => {
  const space = workspace();
  const { status, stdout } = await space.run(`${MATCH} --sprt 0,50`);
  expect(status).toBe(4);
  expect(stdout).toContain("Identical: ");
  expect((await space.json("report")).games).toBeLessThan(600);
});

test("a non-regression test plays on to its pass, and its progress names the same moves", async () => {
  const lines = [];
  const report = await runMatch({
    first,
    second,
    depth: 1,
    sprt: { elo0: -20, elo1: 0 },
    db: workspace().db,
    onProgress: (progress) => void lines.push(...progressLines(progress, false)),
  });
  expect(report.outcome).toBe("passed");
  expect(report.games).toBeGreaterThan(600);
  expect(lines.join("\n")).toMatch(/the same moves in all \d+ pairs/);
});

test("engines that differ in a few pairs play on", async () => {
  const { outcome, games, pairings } = await runMatch({
    first: "classic:randomMoves=1,name=new",
    second,
    depth: 1,
    maxMoves: 3,
    seed: 1,
    pairs: 320,
    sprt: { elo0: 0, elo1: 5 },
    db: workspace().db,
  });
  expect([outcome, games]).toEqual(["inconclusive", 640]);
  expect(pairings[0].identicalPairs).toSatisfy((pairs) => pairs > 280 && pairs < 320);
});

test("later stages are still played, and the last has the verdict", async () => {
  const space = workspace();
  space.write(
    "test.toml",
    `engines = ["${first}", "${second}"]\ndepth = 1\n[[stage]]\nsprt = "0,5"\n[[stage]]\nsprt = "-100,0"\n`,
  );
  expect(await space.json("match --config test.toml --exit-verdict")).toMatchObject({
    stages: [{ outcome: "identical" }, { outcome: "passed" }],
  });
});

test("a run that an earlier release began resumes under its own rules", async () => {
  const space = workspace();
  await space.run(`${MATCH} --sprt 0,5 --pairs 10`);
  space.query("UPDATE runs SET settings = json_remove(settings, '$.identicalAfter')");
  expect(await space.json("resume --pairs 320")).toMatchObject({
    outcome: "inconclusive",
    games: 640,
  });
});
