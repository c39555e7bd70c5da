// The flags of the commands that keep running, which the comparison in flags.slow.test.ts cannot try.

import { availableParallelism } from "node:os";
import { Redis } from "ioredis";
import { expect, onTestFinished, test } from "vitest";
import { freePort } from "../../src/system/network.js";
import { define, scriptedHub } from "../support/engines.js";
import { BRIEF, defineFromGit, gitHub, serveLab, tokenIn } from "../support/lab.js";
import { redisServer } from "../support/redis.js";
import { until, workspace } from "../support/workspace.js";

const MATCH = "match mine random --nodes 9 --max-moves 1 --pairs 1 --book start";

test("a lab takes its address, its database and its limits from its flags", async () => {
  const space = workspace();
  const token = (await space.json("lab token ci --db lab.db")).token;
  const flags = "--host localhost --port 0 --db lab.db --max-hash 99 --max-tablebase 2";
  const lab = await serveLab(space, token, `${flags} --max-threads 3 --concurrency 1`);
  expect(lab.url).toContain("localhost");
  const caps = { hash: 99, tablebase: 2, threads: 3 };
  for (const [option, cap] of Object.entries(caps)) {
    const { json } = await lab.submit({
      ...BRIEF,
      engines: [`classic:${option}=${cap + 1}`, "random"],
    });
    expect(JSON.stringify(json)).toContain(`${option}: this lab allows no more than ${cap}`);
  }
});

test("lab submit and lab list obey their flags, and --exit-verdict needs --wait and a test", async () => {
  const space = workspace();
  const lab = await serveLab(space, await tokenIn(space, "ci"));
  space.write("a.toml", 'engines = ["classic", "random"]\npairs = 1\ndepth = 1\nbook = "ballot"\n');
  const submitted = await lab.command("submit a.toml --priority 3 --json");
  expect(JSON.parse(submitted.stdout).priority).toBe(3);
  await lab.submit(BRIEF);
  expect(JSON.parse((await lab.command("list --limit 1 --json")).stdout).tests).toMatchObject([
    { test: 2 },
  ]);
  for (const [flags, error] of [
    ["--exit-verdict", "--exit-verdict has no effect without --wait"],
    ["--wait --exit-verdict", "--exit-verdict needs a run with --sprt"],
  ]) {
    expect(await lab.command(`submit a.toml ${flags}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(error),
    });
  }
});

test("serve takes its address, its database and its problems from its flags", async () => {
  const space = workspace();
  const hard = await space.json("problems --grade hard --kind combination --out hard.pdn");
  // Mac OS Roman is not recognised, and its dash is a letter in the encodings that are.
  const text = space.read("hard.pdn").replace(/(\d)-(\d\d)/g, "$1\xd0$2");
  space.write("mac.pdn", Buffer.from(text, "latin1"));
  const port = await freePort("127.0.0.1");
  const { output } = space.start(
    `serve --json --host localhost --port ${port} --db mine.db --problems mac.pdn --encoding macintosh`,
  );
  const { url, db } = JSON.parse(await until(() => output.stdout));
  expect([url, db]).toEqual([`http://localhost:${port}/`, "mine.db"]);
  const { problems } = await (await fetch(`${url}engine/problems.json`)).json();
  expect(problems.map(({ id }) => id)).toEqual(hard.problems.map(({ id }) => id));
});

test("engine serve listens where its flags say, and plays their variant", async () => {
  const port = await freePort("127.0.0.1");
  const dxp = workspace().start(
    `engine serve random --protocol dxp --host localhost --port ${port}`,
  );
  expect(await until(() => dxp.output.stderr)).toContain(`localhost:${port}`);
  const hub = workspace().start("engine serve random --variant frisian");
  hub.child.stdin.end("hub\nquit\n");
  expect((await hub.done).stdout).toMatch(/name=variant value=frisian/);
});

test("a worker writes its --log", async (context) => {
  const queue = `--queue ${(await redisServer(context)).url}`;
  const space = workspace();
  scriptedHub(space);
  space.start(`worker ${queue} --concurrency 1 --time-factor 1 --log talk.log`);
  await space.succeed(`${MATCH} ${queue}`);
  expect(space.read("talk.log")).toContain("done move=");
});

test("a worker holds its games for the time of its --lease", async (context) => {
  const { url } = await redisServer(context);
  const space = workspace();
  scriptedHub(space, { on: { all: "late" }, lateMs: 600_000 });
  space.start(`worker --queue ${url} --concurrency 1 --time-factor 1 --lease 6000`);
  space.start(`${MATCH} --hang-timeout 600 --queue ${url}`);
  const client = new Redis(url);
  onTestFinished(() => client.disconnect());
  const lock = await until(async () => (await client.keys("*:lock"))[0]);
  expect(await client.ttl(lock)).toBeGreaterThan(5000);
});

test("a worker obeys --pin", async (context) => {
  if (process.platform !== "linux" || availableParallelism() < 2)
    context.skip("the test of --pin needs Linux and two cores");
  const queue = `--queue ${(await redisServer(context)).url}`;
  const space = workspace();
  const script = "nproc > cores; echo id name=sh; echo wait; echo ready; read a; read b";
  define(space, "mine", { protocol: "hub", command: "sh", args: ["-c", script], cwd: ".." });
  space.start(`worker ${queue} --concurrency 1 --time-factor 1 --pin`);
  await space.run(`${MATCH} ${queue}`);
  expect(space.read("cores").trim()).toBe("1");
});

test("a bisection tests until it has reached its --confidence", async () => {
  const space = workspace();
  const hub = gitHub(space);
  const [good] = ["classic:noise=5", "random"].map((engine) => hub.push("main", engine, engine));
  hub.git("tag", "v0", good);
  defineFromGit(space, "../dev");
  const command = "bisect mine --good v0 --loss 100 --depth 1 --book ballot --concurrency 1 --json";
  const env = { DAMARENA_CACHE: space.path("cache") };
  const bisect = async (confidence) =>
    JSON.parse((await space.run(`${command} --confidence ${confidence}`, { env })).stdout);
  expect((await bisect(60)).chance).toBeLessThan(0.999);
  expect((await bisect(99.9)).chance).toBeGreaterThanOrEqual(0.999);
});
