import { readdirSync, readFileSync, rmSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { resumeJob, runJob } from "../../src/index.js";
import { deriveSeed, MAX_SEED, seedBehind } from "../../src/openings/seeds.js";
import { define } from "../support/engines.js";
import { downgrade } from "../support/old-format.js";
import { workspace } from "../support/workspace.js";
import { plan, trainable } from "../tuning/mock-training.js";

const BY_COMMAND = {
  engine: "mine",
  games: 4,
  nodes: 1,
  eloPairs: 1,
  maxMoves: 60,
  book: "two.pdn",
};
const BY_FIT = { engine: "spoiled:edge=20", games: 300, nodes: 100, epochs: 10, eloPairs: 0 };
const SHARED = {
  name: "r",
  rounds: 2,
  sprt: "0,100",
  alpha: 0.4,
  beta: 0.4,
  seed: 1,
  concurrency: 1,
};

/** A workspace that is also the working directory, since a training job writes to `engines/` there. */
function entered() {
  const space = trainable(workspace());
  plan(space, "2", "0");
  define(space, "spoiled", { options: { centre: -25, isolated: 20, king: 120 } });
  space.write("two.pdn", "1. 31-26 20-25 *\n\n1. 32-28 19-23 *\n");
  const before = process.cwd();
  process.chdir(space.folder);
  onTestFinished(() => process.chdir(before));
  return space;
}

function runsIn(space) {
  const runs = space.query("SELECT id, name, status FROM runs ORDER BY id");
  return runs.map(({ id, ...run }) => ({ ...run, games: space.countedGames(id) }));
}

const unbrokenJobs = new Map();

async function unbroken(options) {
  if (!unbrokenJobs.has(options)) {
    const space = entered();
    const report = await runJob("rounds", { ...SHARED, ...options });
    unbrokenJobs.set(options, { report, runs: runsIn(space) });
  }
  const whole = unbrokenJobs.get(options);
  expect(whole.report.status).toBe("finished");
  return whole;
}

/** Starts the job, and stops it once it has stored the run with this name. */
async function stoppedIn(run, options) {
  const space = entered();
  const stop = new AbortController();
  const onProgress = () => {
    if (space.query(`SELECT 1 FROM runs WHERE name = '${run}'`).length > 0) stop.abort();
  };
  const hooks = { signal: stop.signal, onProgress };
  expect((await runJob("rounds", { ...SHARED, ...options, ...hooks })).status).toBe("interrupted");
  return space;
}

/** Leaves only the keys of the spec that the upgrade of a database gives to a training job. */
const forgetSettings = (space) =>
  space.query(
    `UPDATE jobs SET spec = json_object('rounds', 2, 'defaultBook', spec ->> 'defaultBook')`,
  );

test.for([BY_COMMAND, BY_FIT])(
  "the library starts a training of $engine, and resumes it from another folder",
  async (options) => {
    const whole = await unbroken(options);
    expect(whole.report.rounds).toMatchObject([{ stage: "done" }, { stage: "done" }]);
    const space = await stoppedIn("r-1-games", options);
    process.chdir(space.path("engines"));
    expect(await resumeJob({ db: space.db })).toMatchObject({
      kind: "rounds",
      result: { status: "finished", best: whole.report.best },
    });
    expect(runsIn(space)).toEqual(whole.runs);
  },
);

test("resume finishes an earlier release's job whose runs show all its settings", async () => {
  const whole = await unbroken(BY_COMMAND);
  const space = await stoppedIn("r-1-test", BY_COMMAND);
  forgetSettings(space);
  rmSync(space.path("two.pdn"));
  const { stdout, stderr } = await space.run("resume --json");
  expect(stderr).not.toContain("warning");
  expect(JSON.parse(stdout)).toMatchObject({ status: "finished", best: whole.report.best });
  expect(runsIn(space)).toEqual(whole.runs);
});

test.for([
  { stop: "r-1-games", missing: "its folder", last: "r-1-games", options: BY_COMMAND },
  { stop: "r-1-elo", missing: "its --sprt", last: "r-1-elo", options: BY_COMMAND },
  { stop: "r-1-test", missing: "the settings of its fit", last: "r-2-games", options: BY_FIT },
])(
  "an earlier release's job that stopped in $stop goes on until it needs $missing",
  async ({ stop, missing, last, options }) => {
    const whole = await unbroken(options);
    const space = await stoppedIn(stop, options);
    forgetSettings(space);
    expect((await space.run("resume")).stderr).toContain(`did not store ${missing};`);
    const reached = whole.runs.findIndex(({ name }) => name === last);
    expect(runsIn(space)).toEqual(whole.runs.slice(0, reached + 1));

    await runJob("rounds", { ...SHARED, ...options });
    expect(runsIn(space)).toEqual(whole.runs);
  },
);

test("an earlier release's job without a seed resumes without a warning", async () => {
  const space = await stoppedIn("r-1-test", { ...BY_COMMAND, seed: undefined });
  forgetSettings(space);
  const { stdout, stderr } = await space.run("resume --json");
  expect(stderr).not.toContain("warning");
  expect(JSON.parse(stdout).status).toBe("finished");
});

test("an earlier release's job does not guess the length of its first match", async () => {
  const space = await stoppedIn("r-1-elo", BY_COMMAND);
  forgetSettings(space);
  await space.succeed("runs delete r-1-elo");
  expect((await space.run("resume")).stderr).toContain("did not store its --elo-pairs;");
});

test("an earlier release's job writes no engine when it is resumed from another folder", async () => {
  const engine = "classic:centre=-25,isolated=20,king=120,edge=20";
  const space = await stoppedIn("r-1-test", { ...BY_FIT, engine });
  forgetSettings(space);
  process.chdir(workspace().folder);
  const warnings = [];
  await resumeJob({ db: space.db, onWarning: (warning) => warnings.push(warning) });
  expect(warnings).toEqual([expect.stringContaining("did not store its folder, and engines")]);
  expect(readdirSync(".")).toEqual([]);
  expect(runsIn(space).at(-1)).toMatchObject({ name: "r-1-test", status: "finished" });
});

test("an earlier release's job plays no new run with a changed engine", async () => {
  const space = await stoppedIn("r-1-test", BY_COMMAND);
  forgetSettings(space);
  const file = space.path("engines/mine.toml");
  space.write("engines/mine.toml", `depth = 2\n${readFileSync(file, "utf8")}`);
  expect((await space.run("resume")).stderr).toContain("mine is not in this folder or has changed");
  expect(runsIn(space).at(-1)).toMatchObject({ name: "r-1-test", status: "finished" });
});

test("resume brings the last round of a job of release 0.1.0 to its verdict", async () => {
  const options = { ...BY_FIT, rounds: 1 };
  const whole = await unbroken(options);
  const space = await stoppedIn("r-1-test", options);
  downgrade(space);
  const { stdout, stderr } = await space.run("resume --json");
  expect(stderr).not.toContain("repeat");
  expect(JSON.parse(stdout)).toMatchObject({ status: "finished", best: whole.report.best });
  expect(runsIn(space)).toEqual(whole.runs);
});

test.for([0, 1, 2 ** 31, 987_654_321, MAX_SEED])("the seed %d is found from a run's", (seed) => {
  expect(seedBehind(deriveSeed(seed, 3, 0), 3, 0)).toBe(seed);
});
