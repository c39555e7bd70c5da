import { join } from "node:path";
import { expect, test } from "vitest";
import { define, misreading, scriptedHub, served } from "../support/engines.js";
import { serveLab, tokenIn } from "../support/lab.js";
import { redisServer } from "../support/redis.js";
import { ROOT, until, workspace } from "../support/workspace.js";

const TEST = "--nodes 1000 --sprt 0,50 --seed 1";
const LOSS = `match classic:king=100,name=new classic ${TEST}`;
const GAIN = `match classic classic:king=100,name=old ${TEST}`;

/** What must be the same whenever a screen is repeated. */
const screenOf = ({ pairings }) => ({ ...pairings[0].screen, seconds: 0 });

test("a loss is screened out, and leaves no game anywhere", async () => {
  const space = workspace();
  const { status, stdout } = await space.run(`${LOSS} --screen --exit-verdict`);
  expect(status).toBe(3);
  expect(stdout).toMatch(/Screen +\d+ quick games, .*: screened out\n +nodes=500,/);
  expect(stdout).toContain("Screened out: ");
  expect(stdout).toMatch(/^Engine +Version$/m);
  const report = await space.json("report");
  expect(report).toMatchObject({ status: "finished", outcome: "screened-out", games: 0 });
  expect(report.screen).toEqual({
    verdict: "screened-out",
    games: expect.toSatisfy((games) => games >= 40),
    seconds: expect.toSatisfy((seconds) => seconds > 0 && seconds <= report.seconds),
  });
  expect(space.query("SELECT 1 FROM games")).toEqual([]);
  expect((await space.json("runs")).runs).toMatchObject([{ outcome: "screened-out" }]);
  expect((await space.run("report --exit-verdict")).status).toBe(3);
  expect(await space.refusal("resume --pairs 600000")).toContain("was screened out");
});

test("a gain passes by the very games that it plays without a screen", async () => {
  const space = workspace();
  const [screened, plain] = [await space.json(`${GAIN} --screen`), await space.json(GAIN)];
  expect([screened.outcome, screened.screen.verdict]).toEqual(["passed", "promising"]);
  expect(plain.screen).toBeNull();
  expect(space.countedGames(1)).toEqual(space.countedGames(2));
  expect(screened.pairings[0].sprt).toEqual(plain.pairings[0].sprt);
});

test("a promising screen is no pass", async () => {
  const report = await workspace().json(`${GAIN} --sprt 0,100 --screen --pairs 40 --alpha 1e-12`);
  expect([report.screen.verdict, report.outcome]).toEqual(["promising", "inconclusive"]);
});

test("a test for no regression drops a loss, and lets a harmless change through", async () => {
  const space = workspace();
  const bounds = "--sprt=-100,0 --screen";
  expect((await space.json(`${LOSS} ${bounds}`)).outcome).toBe("screened-out");
  const harmless = `match classic:noise=1,name=new classic ${TEST} ${bounds}`;
  expect((await space.json(harmless)).screen.verdict).toBe("promising");
});

test.for([
  ["belowPieces=14", "ending"],
  ["belowPieces=29", "middlegame"],
])("a flaw with %s is found in the %s", async ([flaw, phase]) => {
  const space = workspace();
  const engine = join(ROOT, "test/support/flawed-engine.js");
  const match = ["match", `${engine}:${flaw},name=new`, engine, "--sprt", "0,5", "--seed", "1"];
  const text = await space.succeed([...match, "--screen"]);
  expect((await space.json("report")).pairings[0].screen).toMatchObject({
    verdict: "screened-out",
    phase,
  });
  expect(text.replaceAll("\n", " ")).toContain(`mattered most in the ${phase}, where new lost`);
});

test("a change that needs a longer search is left to the full-limit games", async () => {
  // ProbCut begins at depth 5 here, which a quick game of depth 4 never reaches.
  const engines = "classic:pruneDepth=5,name=new classic:pruneDepth=101";
  const match = `match ${engines} --depth 6 --max-moves 10 --sprt 0,50 --seed 1 --pairs 110`;
  const report = await workspace().json(`${match} --screen`);
  expect(screenOf(report)).toMatchObject({ verdict: "undecided", whyUndecided: "same-moves" });
  expect(report.pairings[0].identicalPairs).toBeLessThan(report.games / 2);
});

test("crashes in quick games drop nothing, and the full-limit games then show them", async () => {
  const space = workspace();
  scriptedHub(space, { on: { all: "crash" } });
  const report = await space.json(`match mine classic ${TEST} --screen --pairs 4`);
  expect(screenOf(report)).toMatchObject({ whyUndecided: "forfeits", forfeitedPairs: 3 });
  expect(report.players[0].forfeits).toEqual({ crash: 8 });
});

test("a change is not dropped against an engine that overruns its limit", async () => {
  const space = workspace();
  misreading(space, "greedy-base", "classic", { nodes: 8 });
  const report = await space.json(`match classic greedy-base ${TEST} --nodes 300 --screen`);
  expect(screenOf(report)).toMatchObject({ verdict: "undecided", whyUndecided: "unequal-limits" });
  expect(report.outcome).toBe("unequal-limits");
});

test("a small book is shared between the screen and the full-limit games", async () => {
  const report = await workspace().json(`${LOSS} --screen --book ballot --book-plies 1`);
  expect(screenOf(report)).toMatchObject({ games: 10, whyUndecided: "length" });
});

test("an external engine is told the quick limit, and its log marks the quick games", async () => {
  const space = workspace();
  served(space, "mine", "classic:king=100");
  const report = await space.json(`match mine classic ${TEST} --nodes 3000 --screen --log log`);
  expect(report.outcome).toBe("screened-out");
  expect(new Set(space.read("log").match(/level nodes=\d+/g))).toEqual(
    new Set(["level nodes=600"]),
  );
  expect(space.read("log")).toContain("game 0 of the screen of pairing 0 starts");
});

const CLOSE = "match classic:king=220,name=new classic --nodes 600 --sprt 0,30 --seed 2 --screen";

test("a screen repeats exactly at any concurrency, and after a kill", async () => {
  const [alone, killed] = [workspace(), workspace()];
  const expected = await alone.json(`${CLOSE} --concurrency 1`);
  expect(screenOf(expected)).toMatchObject({ verdict: "screened-out", start: "middlegame" });

  const { child, output, done } = killed.start(`${CLOSE} --concurrency 3`);
  await until(() => output.stderr.includes("Run 1"));
  await until(() => killed.query("SELECT 1 FROM pairings WHERE tally ->> '$.screen.pairs' > 0")[0]);
  child.kill("SIGKILL");
  await done;
  expect((await killed.json("report")).screen.verdict).toBeNull();
  expect(screenOf(await killed.json("resume --concurrency 2"))).toEqual(screenOf(expected));
});

test("workers play the same screen, and then the same full-limit games", async (context) => {
  const { url } = await redisServer(context);
  const [local, queued] = [workspace(), workspace()];
  for (const name of ["a", "b"])
    queued.start(`worker --queue ${url} --name ${name} --concurrency 1 --time-factor 1`);
  const report = await queued.json(`${GAIN} --screen --queue ${url}`);
  expect(screenOf(report)).toEqual(screenOf(await local.json(`${GAIN} --screen`)));
  expect(queued.countedGames()).toEqual(local.countedGames());
});

test("a worker scales the time of a quick game, after its minimum has been applied", async (context) => {
  const { url } = await redisServer(context);
  const space = workspace();
  served(space, "mine", "classic");
  space.start(`worker --queue ${url} --concurrency 1 --time-factor 3 --log log`);
  const match = "match mine classic --movetime 0.01 --time-margin 60 --max-moves 8 --pairs 1";
  await space.json(`${match} --sprt 0,5 --screen --queue ${url}`);
  expect(new Set(space.read("log").match(/move-time=[\d.]+/g))).toEqual(
    new Set(["move-time=0.012", "move-time=0.03"]),
  );
});

test("a stage that is screened out ends its run file, and its test in a lab", async () => {
  const space = workspace();
  const engines = ["classic:king=100,name=new", "classic"];
  const stages = [{ sprt: "0,50", screen: true }, { pairs: 1 }];
  space.write(
    "test.toml",
    `engines = ${JSON.stringify(engines)}\nnodes = 500\nseed = 1\n[[stage]]\nsprt = "0,50"\nscreen = true\n[[stage]]\npairs = 1\n`,
  );
  expect((await space.json("match --config test.toml")).stages).toEqual([
    { run: 1, outcome: "screened-out" },
  ]);
  const lab = await serveLab(space, await tokenIn(space, "ann"));
  const { test: number } = await lab.submit({ engines, nodes: 500, seed: 1, stage: stages });
  expect(await lab.ended(number)).toMatchObject({
    state: "failed",
    outcome: "screened-out",
    stages: [{ summary: expect.stringMatching(/^\d+ quick games/) }, { run: null }],
  });
});

test("a screen is refused where it cannot work", async () => {
  const space = workspace();
  expect(await space.refusal("match classic material --screen")).toContain("belongs to an SPRT");
  define(space, "old", { protocol: "dxp", command: "unused" });
  expect(await space.refusal("match old classic --tc 60 --sprt 0,5 --screen")).toMatch(
    /quick games of the screen.*DXP counts whole minutes/,
  );
});
