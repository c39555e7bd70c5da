// Each setting of a run is obeyed, both in games on this machine and in games on a worker.

import { existsSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { unpackSearches } from "../../src/game/searches.js";
import { startedPids } from "../support/engines.js";
import { runInProcess } from "../support/in-process.js";
import { redisServer } from "../support/redis.js";
import { MAIN, until, workspace } from "../support/workspace.js";
import { CASES, furnish } from "./obeyed-cases.js";

/** Plays into an empty database, and returns all that a case may look at. */
async function play(space, line) {
  rmSync(space.path("results"), { recursive: true, force: true });
  const before = startedPids(space).length;
  const { stdout, stderr } = await runInProcess(MAIN, `${line} --json`.split(" "), space.folder);
  const sql = "SELECT * FROM games WHERE standing = 'counted' ORDER BY pairing, number";
  const games = existsSync(space.db) ? space.query(sql) : [];
  return {
    space,
    stderr,
    games,
    report: stdout === "" ? undefined : JSON.parse(stdout),
    searches: games.flatMap(({ searches }) => unpackSearches(searches)),
    started: startedPids(space).length - before,
    again: () => play(space, line),
  };
}

async function withWorker(context) {
  const queue = `--queue ${(await redisServer(context)).url}`;
  const space = workspace();
  furnish(space);
  space.start(`worker ${queue} --name far --concurrency 1 --time-factor 1`);
  return { space, queue };
}

test.for(Object.entries(CASES))(
  "%s is obeyed",
  async ([, { command, flag, seen, skip }], context) => {
    if (skip) context.skip(skip);
    const space = workspace();
    furnish(space);
    const without = await play(space, command);
    expect(await seen(without), `without ${flag}: ${without.stderr}`).toBe(false);
    const run = await play(space, `${command} ${flag}`);
    expect(await seen(run), run.stderr).toBe(true);
  },
);

test("with queue, a worker plays the games and obeys each setting", async (context) => {
  const { space, queue } = await withWorker(context);
  for (const [name, { command, flag, seen, local }] of Object.entries(CASES)) {
    if (local !== undefined) continue;
    const run = await play(space, `${command} ${flag} ${queue}`);
    expect.soft(await seen(run), `${name}: ${run.stderr}`).toBe(true);
    expect.soft(run.report.workers, name).toMatchObject([{ name: "far" }]);
  }
});

test("a worker obeys startupTimeout, and says that the engine was not ready", async (context) => {
  const { space, queue } = await withWorker(context);
  const { command, flag, seen } = CASES.startupTimeout;
  const { output } = space.start(`${command} ${flag} ${queue}`);
  await until(() => seen(output));
  expect(space.storedGames()).toBe(0);
});
