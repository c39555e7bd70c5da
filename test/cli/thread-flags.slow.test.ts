// The flags that change only a command's speed. Their effect is the number of threads it starts.

import { expect, test } from "vitest";
import { BRIEF, serveLab, tokenIn } from "../support/lab.js";
import { redisServer } from "../support/redis.js";
import { workspace } from "../support/workspace.js";

const COUNTER = new URL("../support/counted-threads.js", import.meta.url);
const MATCH = "match classic material --depth 1 --pairs 4 --book ballot --seed 1";

/** How many more threads `use` starts if it is given 3 than if it is given 1. */
async function extraThreads(use) {
  const counts = [];
  for (const threads of [1, 3]) {
    const space = workspace();
    const env = {
      NODE_OPTIONS: `--import ${COUNTER.href}`,
      THREADS_FILE: space.write("threads", ""),
      DAMARENA_CACHE: space.path("cache"),
    };
    await use(space, threads, env);
    counts.push(space.read("threads").split("\n").length);
  }
  return counts[1] - counts[0];
}

const extraThreadsOf = (command) =>
  extraThreads(async (space, threads, env) => {
    await space.succeed(MATCH);
    const { status, stderr } = await space.run(`${command} --concurrency ${threads}`, { env });
    expect(status, stderr).toBe(0);
  });

test.for([
  "review 1 --judge classic --depth 1",
  "book build --out b.pdn --positions 2 --depth 1 --engine classic",
  "book info ballot --depth 1 --engine classic",
  "tune positions --out a.csv --format csv --rescore classic --depth 1",
  "tablebase build --pieces 2",
])("%s starts a thread for each of --concurrency", async (command) => {
  expect(await extraThreadsOf(command)).toBe(2);
});

test("book generate proposes openings on --concurrency threads, and judges on up to as many", async () => {
  const command = "book generate --out b.pdn --seed 1 --size 3 --nodes 500 --engine classic";
  expect([2, 3, 4]).toContain(await extraThreadsOf(command));
});

test("a lab plays on as many threads as --concurrency gives", async () => {
  const extra = await extraThreads(async (space, threads, env) => {
    const token = await tokenIn(space, "ci");
    const lab = await serveLab(space, token, `--port 0 --concurrency ${threads}`, env);
    await lab.submit({ ...BRIEF, pairs: 8 });
    await lab.ended(1);
  });
  // The lab starts its threads twice: first to measure its speed, and then to play.
  expect(extra).toBe(4);
});

test("a worker plays on as many threads as --concurrency gives", async (context) => {
  const extra = await extraThreads(async (space, threads, env) => {
    const queue = `--queue ${(await redisServer(context)).url}`;
    space.start(`worker ${queue} --time-factor 1 --concurrency ${threads}`, { env });
    await space.succeed(`${MATCH} ${queue}`);
  });
  expect(extra).toBe(2);
});
