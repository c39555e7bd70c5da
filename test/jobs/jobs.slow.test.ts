import { mkdirSync } from "node:fs";
import { expect, test } from "vitest";
import { listRuns, resumeJob, resumeRun, runJob, runMatch } from "../../src/index.js";
import { define } from "../support/engines.js";
import { downgrade } from "../support/old-format.js";
import { workspace } from "../support/workspace.js";

const STAGES = 'engines = ["classic", "material"]\npairs = 2\n[[stage]]\n[[stage]]\nmax-moves = 50';
const PARAMS = "[params.centre]\nstart = 0\nmin = -40\nmax = 40\n";
const QUICK = { depth: 1, seed: 1, concurrency: 1 };

const jobsOf = async (db) => (await listRuns({ db })).map(({ job }) => job);
const statesOf = (space) => space.query("SELECT state FROM jobs").map(({ state }) => state);

/** Options that stop a job when `hook` is called with a value that `isDue` accepts. */
function stopAt(hook, isDue = (_value) => true) {
  const stop = new AbortController();
  return { signal: stop.signal, [hook]: (value) => isDue(value) && stop.abort() };
}

test("the runs of a job share its number, which a merge keeps together and a deletion frees", async () => {
  const space = workspace();
  const { db } = space;
  const config = space.write("test.toml", STAGES);
  await runMatch({ first: "classic", second: "random", pairs: 1, ...QUICK, db });
  await runJob("stages", { config, ...QUICK, db, ...stopAt("onProgress") });
  space.write("game.pdn", "1. 32-28 *");
  await space.succeed("import game.pdn");
  expect(statesOf(space)).toEqual(["finished", "interrupted"]);

  await space.succeed("match classic random --pairs 1 --depth 1 --db other.db");
  await space.succeed(`db merge ${db} --db other.db`);
  expect((await space.json("resume 3 --db other.db")).stages).toHaveLength(2);
  expect(await jobsOf(space.path("other.db"))).toEqual([1, 2, 3, null, 3]);

  for (let repeat = 0; repeat < 2; repeat++) await space.succeed("db merge other.db");
  expect(await jobsOf(db)).toEqual([1, 2, null, 3, 2]);
  expect(statesOf(space)).toEqual(["finished", "finished", "finished"]);
  await space.succeed("runs delete 2 5");
  expect(space.query("SELECT id FROM jobs ORDER BY id")).toEqual([{ id: 1 }, { id: 3 }]);
});

test("resumeRun continues the whole job, and gives the report of the run that it was given", async () => {
  const space = workspace();
  const { db } = space;
  const config = space.write("test.toml", STAGES);
  await runJob("stages", { config, ...QUICK, db, ...stopAt("onProgress") });
  expect(await resumeRun({ db })).toMatchObject({ run: 1, status: "finished" });
  expect(await resumeJob({ db })).toMatchObject({
    kind: "stages",
    result: { run: 2, status: "finished", stages: [{ run: 1 }, { run: 2 }] },
  });
});

test("a refused extension leaves a job finished, and a spec holds no database, log or queue", async () => {
  const space = workspace();
  await space.succeed(
    "match classic random --pairs 2 --tc 9+0.1 --max-moves 2 --resign --log a.log",
  );
  expect(await space.refusal("resume --pairs 1")).toContain("give a greater total");
  const [{ state, spec }] = space.query("SELECT state, spec FROM jobs");
  expect(state).toBe("finished");
  expect(Object.keys(JSON.parse(spec).choices)).toEqual(["pairs", "tc", "resign", "maxMoves"]);
});

test("a fit is resumed from another folder, and then its verification, to the same result", async () => {
  const space = workspace();
  define(space, "spoiled", { options: { centre: -25, edge: 20, king: 120 } });
  await space.succeed("selfplay spoiled --games 400 --nodes 100 --seed 1");
  const fit = { engine: space.path("engines/spoiled.toml"), verify: true, pairs: 4, ...QUICK };
  const tune = (name, options = {}) =>
    runJob("texel", { ...fit, out: space.path(`${name}.toml`), name, db: space.db, ...options });
  const whole = await tune("whole");
  const stop = stopAt("onStatus", (line) => line.startsWith("epoch 1:"));
  await expect(tune("broken", stop)).rejects.toMatchObject({ name: "AbortError" });
  expect(await space.refusal("resume broken --pairs 9")).toContain("no games to extend");

  mkdirSync(space.path("elsewhere"));
  const resumed = space.start(["resume", "--json", "--db", space.db], { prefix: "cd elsewhere" });
  const report = JSON.parse((await resumed.done).stdout);
  expect(report).toMatchObject({ run: 4, curve: whole.curve, verification: { match: { run: 5 } } });
  const moves = (run) => space.countedGames(run).map((game) => game.moves);
  expect(moves(5)).toEqual(moves(3));
  expect(await space.json("resume 5")).toEqual(report);
  expect(await jobsOf(space.db)).toEqual([1, 2, 2, 3, 3]);
});

test("an upgrade ties each SPSA run to its own verification, also when it is read in place", async () => {
  const space = workspace();
  space.write("params.toml", PARAMS);
  const tune = "tune spsa classic --params params.toml --pairs 4 --depth 1 --verify --sprt 0,400";
  const model = "--model logistic";
  await space.succeed(`${tune} ${model} --out first`);
  await space.succeed(`${tune} ${model} --out second`);
  await space.succeed("runs delete 2");
  downgrade(space);

  expect(await jobsOf(space.db)).toEqual([1, 2, 2]);
  expect((await space.json("resume 3")).verification.match.run).toBe(4);
  expect((await space.json("resume 1")).verification.match.run).toBe(5);
  expect(await jobsOf(space.db)).toEqual([1, 2, 2, 1]);
});

test("the fit of an earlier release asks for its command, because its settings were not stored", async () => {
  const space = workspace();
  define(space, "spoiled", { options: { centre: -25, edge: 20, king: 120 } });
  await space.succeed("selfplay spoiled --games 400 --nodes 100 --seed 1");
  await space.succeed("tune texel spoiled");
  space.query("UPDATE runs SET status = 'interrupted' WHERE id = 2");
  downgrade(space);
  const { status, stderr } = await space.run("resume 2");
  expect(stderr).toContain("to finish it, give its command again");
  expect(status).toBe(2);
});

test.for([
  ["spas", {}, 'unknown kind of job "spas"'],
  ["spsa", { engine: "classic", param: "x" }, 'unknown setting "param"'],
  ["texel", {}, "name the engine to tune"],
])("a bad request for a job is named: %s", async ([kind, options, message]) => {
  await expect(runJob(kind, { ...options, db: workspace().db })).rejects.toThrow(message);
});

test("every run of a new job takes today's default book", async () => {
  const space = workspace();
  const stage = "[[stage]]\npairs = 1\n";
  space.write("test.toml", `engines = ["classic", "random"]\ndepth = 1\n${stage}${stage}`);
  await space.succeed("match --config test.toml");
  expect(space.query("SELECT settings ->> '$.book.name' AS book FROM runs")).toEqual([
    { book: "early" },
    { book: "early" },
  ]);
});
