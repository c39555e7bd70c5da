import { availableParallelism } from "node:os";
import { expect, test } from "vitest";
import { freePort } from "../../src/system/network.js";
import { define, served } from "../support/engines.js";
import { serveLab, tokenIn } from "../support/lab.js";
import { redisServer } from "../support/redis.js";
import { until, workspace } from "../support/workspace.js";

const CORES = availableParallelism();
const QUICK = "--movetime 0.002 --time-margin 60 --max-moves 2 --book ballot";

test("by default a run plays as many games at once as the cores hold, also when it is resumed", async () => {
  const space = workspace();
  // This engine has threads that only its answer to "hub" shows.
  served(space, "mine", `material:threads=${CORES}`);
  for (const [engine, concurrency] of [
    ["material", CORES],
    [`material:threads=${CORES}`, 1],
    ["mine", 1],
  ]) {
    const { stdout, stderr } = await space.run(`match ${engine} random ${QUICK} --pairs 1 --json`);
    expect([JSON.parse(stdout).settings.concurrency, stderr.includes("cores")]).toEqual([
      concurrency,
      false,
    ]);
  }
  const resumed = async (flags) => (await space.json(`resume 1 ${flags}`)).settings.concurrency;
  space.query("UPDATE runs SET settings = json_set(settings, '$.concurrency', 1000)");
  expect(await resumed("--pairs 2")).toBe(CORES);
  expect(await resumed(`--pairs 3 --concurrency ${CORES + 1}`)).toBe(CORES + 1);
  expect(await resumed("--pairs 4")).toBe(CORES + 1);
  // Earlier releases did not store whether it was given.
  space.query("UPDATE runs SET settings = json_remove(settings, '$.concurrencyGiven')");
  expect(await resumed("--pairs 5")).toBe(CORES);
});

test("a worker counts the engines' threads, and declines a clock that its machine cannot hold", async (context) => {
  const queue = `--queue ${(await redisServer(context)).url}`;
  const space = workspace();
  served(space, "mine", "material");
  const worker = space.start(`worker ${queue} --time-factor 1 --log talk.log`);
  await space.succeed(`match mine:threads=${CORES} random ${QUICK} --pairs 4 ${queue}`);
  // The number 0 is the trial start, and the others are the threads that play.
  expect(new Set(space.read("talk.log").match(/#\d+/g))).toEqual(new Set(["#0", "#1"]));

  space.start(`match material:threads=${CORES + 1} random ${QUICK} ${queue}`);
  await until(() => worker.output.stderr.includes("declined"));
  expect(worker.output.stderr).toContain(`needs ${CORES + 1} cores, and this machine has ${CORES}`);
});

/** Defines `mine` as a DXP engine that listens on one fixed port. */
async function singlePort(space) {
  const port = await freePort("127.0.0.1");
  served(space, "mine", `material:nodes=100 --protocol dxp --port ${port}`, {
    protocol: "dxp",
    port,
  });
}

const DXP_MATCH = "match mine random --tc 60 --pairs 3 --max-moves 4 --book ballot";

test("an engine with a single DXP port plays one game at a time", async () => {
  const space = workspace();
  await singlePort(space);
  const report = await space.json(DXP_MATCH);
  expect(report).toMatchObject({ status: "finished", games: 6, settings: { concurrency: 1 } });
});

test("two runs on a worker take turns at a single DXP port", async (context) => {
  const queue = `--queue ${(await redisServer(context)).url}`;
  const space = workspace();
  await singlePort(space);
  const runs = [1, 2].map((db) => space.start(`${DXP_MATCH} ${queue} --db ${db}.sqlite --json`));
  await until(() => runs.every(({ output }) => output.stderr.includes("no workers")));
  const worker = space.start(`worker ${queue} --concurrency 2 --time-factor 1`);
  for (const { done } of runs)
    expect(JSON.parse((await done).stdout)).toMatchObject({
      games: 6,
      players: [{ forfeits: {} }, {}],
    });
  expect(worker.output.stderr).not.toContain("declined");
});

test("two tests in a lab take turns at a single DXP port", async () => {
  const space = workspace();
  await singlePort(space);
  const token = await tokenIn(space, "me");
  const lab = await serveLab(space, token, "--port 0 --concurrency 2");
  const settings = {
    engines: ["mine", "random"],
    tc: "60",
    pairs: 3,
    "max-moves": 4,
    book: "ballot",
  };
  await Promise.all([lab.submit(settings), lab.submit(settings)]);
  const states = [(await lab.ended(1)).state, (await lab.ended(2)).state];
  expect([states, space.storedGames()]).toEqual([["finished", "finished"], 12]);
});

test("with --pin a game has a core for each of its search threads", async (context) => {
  if (process.platform !== "linux" || CORES < 2)
    context.skip("the test of --pin needs Linux and two cores");
  const space = workspace();
  const script = "nproc >> cores; echo id name=sh; echo wait; echo ready; read a; read b";
  define(space, "mine", { protocol: "hub", command: "sh", args: ["-c", script], cwd: ".." });
  await space.run(`match mine material:threads=2 ${QUICK} --pairs 1 --pin`);
  expect(space.read("cores").trim().split("\n").at(-1)).toBe("2");
});
