import { expect, test } from "vitest";
import { storedRound } from "../../src/results/training-report.js";
import { lockJob, lockRun } from "../../src/store/run-lock.js";
import { findRun, insertRun } from "../../src/store/runs.js";
import { withStore } from "../../src/store/store.js";
import { BRIEF, ENDLESS, serveLab, tokenIn } from "../support/lab.js";
import { storeTraining } from "../support/training-job.js";
import { until, workspace } from "../support/workspace.js";

/** The first stage passes by being played, and the second never ends. */
const STAGES = `engines = ["classic", "material"]
depth = 2
[[stage]]
pairs = 1
[[stage]]
pairs = 1000000
`;
const MATCH = "match classic random --pairs 1 --depth 1 --concurrency 1";

const runIds = (space) => space.query("SELECT id FROM runs ORDER BY id").map(({ id }) => id);

test("no stage of a lab's test can be deleted until the test has ended", async () => {
  const space = workspace();
  const lab = await serveLab(space, await tokenIn(space, "ci"), "--port 0 --concurrency 1");
  await lab.change("tests", { file: STAGES });
  await until(async () => (await lab.test(1)).runs.length === 2);
  for (const command of ["runs delete 1", "runs delete 1 --dry-run"])
    expect(await space.refusal(command)).toContain(
      "run 1 is a stage of the lab's test 1, which is running",
    );

  await lab.change("tests/1/pause");
  await until(() => lab.call("runs/2").then(({ report }) => report.status === "interrupted"));
  expect(await space.refusal("runs delete 1 2")).toContain("which is paused");
  expect(runIds(space)).toEqual([1, 2]);

  await lab.change("tests/1/cancel");
  await until(async () => (await space.run("runs delete 1 2")).status === 0);
  expect(runIds(space)).toEqual([]);
});

test("a waiting test keeps its book when the file is edited, and when runs are deleted", async () => {
  const space = workspace();
  await space.succeed(MATCH);
  space.write("openings/own.pdn", "32-28 *");
  const lab = await serveLab(space, await tokenIn(space, "ci"), "--port 0 --concurrency 1");
  await lab.submit(ENDLESS, 1);
  await lab.submit({ ...BRIEF, pairs: 1, book: "own" });
  const params = { centre: { start: 0, min: -20, max: 20 } };
  await lab.submit({ ...BRIEF, kind: "spsa", engines: ["classic"], params, book: "own" });

  space.write("openings/own.pdn", "35-30 *");
  await space.succeed("runs delete 1");
  await lab.change("tests/1/cancel");
  for (const number of [2, 3]) {
    const [run] = (await lab.ended(number)).runs;
    const firstMoves = `SELECT DISTINCT substr(moves, 1, 5) AS move FROM games WHERE run = ${run}`;
    expect(space.query(firstMoves)).toEqual([{ move: "32-28" }]);
  }
});

test("an earlier stage of a run file stays while a later one is played or can be resumed", async () => {
  const space = workspace();
  space.write("test.toml", STAGES);
  const { child, done } = space.start("match --config test.toml --concurrency 1");
  await until(() => space.storedGames() > 2);
  expect(await space.refusal("runs delete 1")).toContain("a job that another process is playing");

  child.kill("SIGKILL");
  await done;
  expect(await space.refusal("runs delete 1")).toContain("the unfinished run 2 needs");
  await space.succeed("runs delete 1 2");
});

test("a live training job keeps its runs, under any name", async () => {
  const space = workspace();
  await space.succeed(`${MATCH} --name net-1-games`);
  await withStore(space.db, "write", async (store) => {
    const job = storeTraining(store, {}, [{ runs: { games: 1 } }]);
    const lock = lockJob(store, job);
    await space.succeed("runs rename 1 other");
    expect(await space.refusal("runs delete 1")).toContain("a job that another process is playing");
    lock.release();
    expect(storedRound(store, job, 1).runs.games).toBe(1);
  });
});

test("a fit in progress keeps the runs that it learns from", async () => {
  const space = workspace();
  await space.succeed(MATCH);
  await withStore(space.db, "write", async (store) => {
    const settings = { kind: "texel" as const, subject: "classic", runs: [1], out: "out.toml" };
    insertRun(store, { name: null, note: null, settings });
    const lock = lockRun(store, findRun(store).id);
    expect(await space.refusal("runs delete 1")).toContain("run 2, a fit in progress");
    lock.release();
  });
  await space.succeed("runs delete 1");
});
