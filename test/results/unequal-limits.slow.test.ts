// Real engines that misread their limits, and the shipped ones, which must never seem to.

import { expect, test } from "vitest";
import { runMatch, runTournament } from "../../src/index.js";
import { misreading } from "../support/engines.js";
import { workspace } from "../support/workspace.js";

const TEST = "--sprt 0,100 --model logistic --seed 1 --concurrency 1 --exit-verdict --json";

async function verdictOf(space, command) {
  const { status, stdout, stderr } = await space.run(command);
  expect(stdout, stderr).not.toBe("");
  return { ...JSON.parse(stdout), status };
}

test.for([
  ["nodes", { nodes: 20 }, "classic --nodes 300"],
  ["depth", { depth: 3 }, "classic --depth 2"],
  ["time", { "move-time": 30 }, "random --movetime 0.001 --time-margin 5"],
  ["time", { always: "move-time=0.02" }, "random --tc 0.01+0.001 --time-margin 30"],
] as const)("a win by too much %s, from %j, is no pass", async ([limit, factors, match]) => {
  const space = workspace();
  misreading(space, "mine", "classic", factors);
  expect(await verdictOf(space, `match mine ${match} ${TEST}`)).toMatchObject({
    status: 5,
    outcome: "unequal-limits",
    pairings: [{ sprt: { verdict: "H1" }, unequalLimits: { engine: "mine", limit } }],
  });
});

test("equal engines that both overrun by half are not unequal, whichever wins", async () => {
  const space = workspace();
  for (const name of ["one", "other"]) misreading(space, name, "classic:noise=20", { nodes: 1.5 });
  // Engines this close fail the first test and pass the second.
  const match = `match one other --nodes 400 ${TEST}`;
  expect(await verdictOf(space, `${match} --sprt 100,200`)).toMatchObject({ outcome: "failed" });
  expect(await verdictOf(space, `${match} --sprt=-200,-100`)).toMatchObject({ outcome: "passed" });
});

test("an engine that overruns and loses has failed", async () => {
  const space = workspace();
  misreading(space, "mine", "material", { nodes: 3 });
  const verdict = await verdictOf(space, `match mine neural --nodes 1000 ${TEST}`);
  expect(verdict).toMatchObject({ status: 3, outcome: "failed" });
});

test("an engine is held to a limit of its own, and not to the run's", async () => {
  const space = workspace();
  const odds = `classic:nodes=6000,name=more classic --nodes 300 ${TEST}`;
  expect(await verdictOf(space, `match ${odds}`)).toMatchObject({ status: 0 });
  misreading(space, "mine", "classic", { nodes: 20 });
  const over = `mine:nodes=300 classic:nodes=300 --nodes 100000 ${TEST}`;
  expect(await verdictOf(space, `match ${over}`)).toMatchObject({ status: 5 });
});

test("ratings leave out a pairing with unequal limits, and say so", async () => {
  const space = workspace();
  misreading(space, "mine", "classic", { nodes: 20 });
  await space.run("gauntlet classic mine material --nodes 300 --pairs 10 --seed 1");
  const names = async (flags) =>
    (await space.json(`ratings ${flags}`)).ratings.map(({ name }) => name).toSorted();
  expect(await names("1")).toEqual(["classic", "material"]);
  expect(await space.succeed("ratings")).toMatch(/overran its limit, in run 1; --mix\s+overruns/);
  expect(await names("--mix overruns")).toEqual(["classic", "material", "mine"]);
});

test("a lead of an engine that reports no nodes comes with a remark that its limit is unchecked", async () => {
  const space = workspace();
  const match = "match greedy random --pairs 10 --seed 1";
  expect(await space.succeed(match)).toContain("greedy does not report its nodes");
  expect(await space.succeed(`${match} --movetime 1`)).not.toContain("does not report");
});

test("later stages are not played after unequal limits", async () => {
  const space = workspace();
  misreading(space, "mine", "classic", { nodes: 20 });
  space.write(
    "test.toml",
    `engines = ["mine", "classic"]\nsprt = "0,100"\nmodel = "logistic"\nseed = 1\n[[stage]]\nnodes = 300\n[[stage]]\nnodes = 400\n`,
  );
  expect(await verdictOf(space, "match --config test.toml --exit-verdict --json")).toMatchObject({
    status: 5,
    stages: [{ outcome: "unequal-limits" }],
  });
});

test.for([
  [{ nodes: 6.5 }, ["limit: nodes"]],
  [{ nodes: 1.5 }, []],
] as const)("engine check of an engine that multiplies %j fails %j", async ([factors, failed]) => {
  const space = workspace();
  misreading(space, "mine", "classic", factors);
  const { status, checks } = await verdictOf(space, "engine check mine --json");
  expect(checks.filter(({ passed }) => !passed).map(({ check }) => check)).toEqual(failed);
  expect(status).toBe(failed.length);
});

test("engine check waits for two and a half times the move time, and no longer", async () => {
  const space = workspace();
  // The engine is very late, because on a busy machine a slightly late move can be read first.
  misreading(space, "mine", "classic", { "move-time": 30 });
  const { status, checks } = await verdictOf(space, "engine check mine --json");
  expect(checks.filter(({ passed }) => !passed)).toMatchObject([
    { check: "limit: move time", detail: expect.stringContaining("no move within 0.25 s") },
  ]);
  expect(status).toBe(1);
});

const SHIPPED = ["neural", "pattern", "classic", "material", "greedy", "random"];

test.for([
  { nodes: 1 },
  { nodes: 15 },
  { nodes: 300 },
  { nodes: 1, variant: "frisian" },
  { depth: 1 },
  { depth: 4 },
  { movetime: 0.001 },
  { tc: "0.001" },
  { tc: "0.02+0.001" },
] as const)("no shipped engine overruns %j", async (limit) => {
  // In an event of rounds, any lead is checked.
  const event = { engines: SHIPPED, format: "berger", pairs: 2, seed: 1, timeMargin: 5 } as const;
  const { pairings } = await runTournament({ ...event, ...limit, db: workspace().db });
  expect(pairings.map(({ unequalLimits }) => unequalLimits)).toEqual(Array(15).fill(null));
});

test.for([300, 10_000, 17_000])("several threads keep to %d nodes together", async (nodes) => {
  const match = { first: "classic:threads=2", second: "random", pairs: 5, seed: 1 };
  const { pairings } = await runMatch({ ...match, nodes, db: workspace().db });
  expect(pairings).toMatchObject([{ wins: 10, unequalLimits: null }]);
});
