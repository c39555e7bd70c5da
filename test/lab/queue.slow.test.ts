import { existsSync, readdirSync } from "node:fs";
import { stringify } from "smol-toml";
import { expect, test } from "vitest";
import { BRIEF, defineFromGit, ENDLESS, gitHub, serveLab, tokenIn } from "../support/lab.js";
import { PASSWORD, redisServer } from "../support/redis.js";
import { until, workspace } from "../support/workspace.js";

const cacheIn = (space) => ({ DAMARENA_CACHE: space.path("cache") });

async function ownLab(space = workspace(), env = {}) {
  const token = await tokenIn(space, "ci");
  const lab = await serveLab(space, token, "--port 0 --concurrency 1", {
    ...cacheIn(space),
    ...env,
  });
  return { space, token, lab };
}

async function grows(lab, number) {
  const before = await lab.games(number);
  await until(async () => (await lab.games(number)) > before + 20);
}

const reaches = (lab, number, state) => until(async () => (await lab.test(number)).state === state);
const isIdle = (space, run) =>
  space.query(`SELECT 1 FROM runs WHERE id = ${run} AND status = 'interrupted'`).length > 0;

test("equal priorities share the cores, a higher one takes them, and orders are obeyed", async () => {
  const { space, lab } = await ownLab();
  await lab.submit(ENDLESS);
  await grows(lab, 1);
  await lab.submit(ENDLESS);
  await grows(lab, 2);
  await grows(lab, 1);

  expect((await lab.command("priority 2 5")).stdout).toContain("has priority 5");
  await reaches(lab, 1, "waiting");
  const held = await lab.games(1);
  await grows(lab, 2);
  expect(await lab.games(1)).toBe(held);

  await lab.command("pause 2");
  await grows(lab, 1);
  await until(() => isIdle(space, 2));
  await lab.command("priority 2 -1");
  await lab.command("resume 2");
  expect(await lab.test(2)).toMatchObject({ state: "waiting", priority: -1 });
  await lab.command("cancel 1", await tokenIn(space, "colleague"));
  await grows(lab, 2);

  const first = await lab.test(1);
  expect(first).toMatchObject({ state: "cancelled", author: "ci", runs: [1] });
  expect(first.events.map(({ by, event }) => `${by} ${event}`)).toEqual([
    "ci submitted",
    "colleague cancelled",
  ]);
  expect((await lab.command("resume 1")).stderr).toContain("test 1 has ended (cancelled)");
  expect((await lab.test(2)).runs).toEqual([2]);
});

test("it plays gauntlets, self-play and SPSA, whose engine it then offers", async () => {
  const { space, lab } = await ownLab();
  await lab.submit({ ...BRIEF, kind: "gauntlet", engines: ["classic", "random", "material"] });
  await lab.submit({ ...BRIEF, kind: "selfplay", engines: ["classic"], "random-plies": 3 });
  const params = { centre: { start: 0, min: -20, max: 20 } };
  const engines = ["classic:noise=900"];
  await lab.submit({
    ...BRIEF,
    kind: "spsa",
    name: "centre",
    engines,
    params,
    depth: 4,
    quick: true,
    verify: true,
    sprt: "0,100",
  });
  const tests = await Promise.all([1, 2, 3].map(lab.ended));
  expect(tests[2].stages.map(({ conditions }) => conditions)).toEqual([
    "depth=3, 4 games",
    "depth=4, SPRT [0, 100]",
  ]);
  expect(tests.map(({ error, stages }) => [error, stages[0].games])).toEqual([
    [null, 8],
    [null, 4],
    [null, 4],
  ]);
  expect(tests.map(({ state }) => state)).toEqual([
    "finished",
    "finished",
    expect.stringMatching(/passed|failed/),
  ]);
  const reports = await Promise.all(tests[2].runs.map((run) => space.json(`report ${run}`)));
  expect(reports).toMatchObject([
    { name: "centre-3-stage1", settings: { limit: { depth: 3 } } },
    { name: "centre-3-stage2", settings: { limit: { depth: 4 } } },
  ]);
  await lab.submit({ ...BRIEF, engines: ["classic-tuned-3", "random"] });
  expect((await lab.ended(4)).state).toBe("finished");
});

test("a branch is fetched and fixed at submission, and a failed build stops only its own test", async () => {
  const space = workspace();
  const hub = gitHub(space);
  const main = hub.push("main", "classic", "Begin");
  hub.cloneInto(space, "clone");
  defineFromGit(space, "../clone");
  const secrets = { DAMARENA_TOKEN: "dama_secret", DAMARENA_QUEUE_PASSWORD: "queue-secret" };
  const { lab } = await ownLab(space, { ...secrets, BUILDING: space.path("building") });
  const submit = (revision) =>
    lab.submit({ ...BRIEF, engines: [`mine:commit=${revision}`, "mine"] });

  const buildsOf = (commit) =>
    readdirSync(space.path("cache/builds")).filter((name) => name.startsWith(commit.slice(0, 12)));

  const broken = hub.push("patch", "broken: expected ';'", "Try <b>this</b>");
  expect((await submit("patch")).commits).toEqual([
    { engine: "mine", revision: "patch", commit: broken, subject: "Try <b>this</b>" },
    { engine: "mine", revision: "HEAD", commit: main, subject: "Begin" },
  ]);
  const mended = hub.push("patch", "material", "Mend it");
  await submit("patch");
  expect(await lab.ended(1)).toMatchObject({
    state: "error",
    error: expect.stringContaining("engine.c:7: broken: expected ';'"),
    runs: [],
  });
  const { state, runs } = await lab.ended(2);
  expect(state).toBe("finished");
  const { players } = await space.json(`report ${runs[0]}`);
  expect(players.map(({ name, definition }) => [name, definition.source.commit])).toEqual([
    ["mine:commit=patch", mended],
    ["mine", main],
  ]);
  for (const build of [mended, main].map((commit) => buildsOf(commit)[0]))
    expect(space.read(`cache/builds/${build}/source/environment.json`)).not.toContain("secret");
  expect((await lab.call("lab/catalogue")).engines[0].branches.toSorted()).toEqual([
    "main",
    "patch",
  ]);

  hub.git("push", "origin", ":patch");
  expect((await submit(mended)).error).toContain("is on no branch or tag");
  for (const revision of ["patch", "--upload-pack=touch x", "main~1", "@{1}", "main:source.txt"])
    expect((await submit(revision)).error).toContain("unknown branch");
  expect((await submit(main.slice(0, 9))).status).toBe(201);

  const endless = hub.push("slow", "slow", "Never finish");
  const slow = await submit("slow");
  const builder = await until(
    () => existsSync(space.path("building")) && Number(space.read("building")),
  );
  expect((await lab.test(slow.test)).building).toBe(true);
  await lab.change(`tests/${slow.test}/cancel`);
  await until(() => !existsSync(`/proc/${builder}/cwd`));
  await until(() => buildsOf(endless).length === 0);
});

test("a worker verifies a tuned engine from git with the definition of the original", async (context) => {
  const redis = await redisServer(context);
  const [space, own] = [workspace(), workspace()];
  const hub = gitHub(space);
  hub.push("main", "classic:noise=900", "Begin");
  const queue = `--queue redis://127.0.0.1:${redis.port}`;
  const env = (home) => ({ ...cacheIn(home), DAMARENA_QUEUE_PASSWORD: PASSWORD });
  for (const home of [space, own]) defineFromGit(home, hub.url);
  own.start(`worker ${queue} --concurrency 1 --time-factor 1`, { env: env(own) });
  const lab = await serveLab(space, await tokenIn(space, "ci"), `--port 0 ${queue}`, env(space));
  const params = { centre: { start: 0, min: -20, max: 20 } };
  await lab.submit({
    ...BRIEF,
    kind: "spsa",
    engines: ["mine"],
    params,
    verify: true,
    sprt: "0,100",
  });
  expect(await lab.ended(1)).toMatchObject({ error: null, runs: [1, 2] });
});

test("with Redis and two workers, a good and a bad patch get their verdicts though the lab is killed", async (context) => {
  const redis = await redisServer(context);
  const space = workspace();
  const hub = gitHub(space);
  hub.push("main", "material", "Count the pieces");
  defineFromGit(space, hub.url);
  const queue = `--queue redis://127.0.0.1:${redis.port}`;
  const env = (own, more = {}) => ({ ...cacheIn(own), DAMARENA_QUEUE_PASSWORD: PASSWORD, ...more });
  const worker = (name, more) => {
    const own = workspace();
    hub.cloneInto(own, "clone");
    defineFromGit(own, "../clone");
    return own.start(`worker ${queue} --name ${name} --concurrency 1 --time-factor 2`, {
      env: env(own, more),
    });
  };
  const token = await tokenIn(space, "ci");
  let lab = await serveLab(space, token, `--port 0 ${queue}`, env(space));
  const misbuilt = worker("misbuilt", { MISBUILT: "pattern" });

  const submit = (branch) => {
    const engines = [`mine:commit=${branch},name=new`, "mine:commit=main,name=old"];
    const stage = [
      { depth: 2, sprt: "0,60" },
      { depth: 3, sprt: "0,100" },
    ];
    space.write(`${branch}.toml`, stringify({ engines, stage, seed: 1, book: "ballot" }));
    return lab.command(`submit ${branch}.toml --wait --exit-verdict --json`);
  };
  hub.push("good", "pattern", "Learn patterns");
  hub.push("bad", "material:noise=900", "Add noise");
  const good = submit("good");
  const warning = await until(async () =>
    (await lab.test(1)).warnings?.find((text) => text.includes("misbuilt")),
  );
  expect(warning).toMatch(
    /its build of "old" counts [\d,]+ nodes to depth 8, and the lab's counts/,
  );
  const bad = submit("bad");
  await until(async () => (await lab.test(2)).runs?.length > 0);
  misbuilt.child.kill("SIGINT");
  for (const name of ["one", "two"]) worker(name);

  await until(async () => (await lab.games(1)) > 0);
  const { workers } = await lab.call("lab/queue");
  expect(workers).toContainEqual(
    expect.objectContaining({ name: "one", threads: 1, nodesPerSecond: 5e6 }),
  );
  lab.child.kill("SIGKILL");
  await lab.done;
  expect(space.query("SELECT state FROM jobs JOIN submissions ON job = id WHERE test = 1")).toEqual(
    [{ state: "running" }],
  );
  lab = await serveLab(space, token, `--port ${lab.port} ${queue}`, env(space));

  const results = await Promise.all([good, bad]);
  expect(results.map(({ status }) => status)).toEqual([0, 3]);
  const [passed, failed] = results.map(({ stdout }) => JSON.parse(stdout));
  expect([passed, failed].map(({ state, runs }) => [state, runs.length])).toEqual([
    ["passed", 2],
    ["failed", 1],
  ]);
  expect(space.query("SELECT * FROM runs")).toHaveLength(3);
  expect(space.query("SELECT 1 FROM games WHERE worker = 'misbuilt'")).toEqual([]);

  // The same file, played locally and without a stop, gives the same games.
  const local = await space.run("match --config good.toml --db local.db", { env: cacheIn(space) });
  expect(local.status, local.stderr).toBe(0);
  for (const [index, run] of passed.runs.entries())
    expect(space.countedGames(run)).toEqual(space.countedGames(index + 1, space.path("local.db")));
});

test("tests wait for a server that is away, and do not end in errors", async (context) => {
  const redis = await redisServer(context);
  const space = workspace();
  const lab = await serveLab(space, await tokenIn(space, "ci"), `--port 0 --queue ${redis.url}`);
  await redis.stop();
  await lab.submit(BRIEF);
  const trouble = await until(async () => (await lab.call("lab/queue")).trouble);
  expect(trouble).toContain("cannot reach the queue");
  await redis.start();
  space.start(`worker --queue ${redis.url} --concurrency 1 --time-factor 1`);
  expect(await lab.ended(1)).toMatchObject({ state: "finished", runs: [1] });

  await lab.submit(ENDLESS);
  await until(() => lab.games(2));
  const warnsOfOutage = async () => (await lab.test(2)).warnings.join().includes("waits for it");
  await redis.stop();
  await until(warnsOfOutage);
  await redis.start();
  await expect.poll(warnsOfOutage).toBe(false);
});
