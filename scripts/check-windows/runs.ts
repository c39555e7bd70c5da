// Runs of built-in engines, and what is done with their games.

import { strict as assert } from "node:assert";
import { gunzipSync } from "node:zlib";
import { readdirSync, readFileSync } from "node:fs";
import type { Report } from "../../src/index.js";
import { until, type Started } from "./wine.js";
import { gamesIn, nativeGames, type Workspace } from "./workspace.js";

export async function builtIn(space: Workspace): Promise<void> {
  const match = "match pattern classic --nodes 500 --pairs 10 --seed 1 --concurrency 2";
  await space.play(match, 20);
  assert.deepEqual(await space.games(), nativeGames(match));
  await space.play("match pattern classic --tc 1+0.02 --time-margin 5 --pairs 1 --max-moves 10", 2);
}

/** Waits until another process can see that the last run is being played, and has more games. */
export async function playedPast(space: Workspace, run: Started, games: number): Promise<number> {
  let report: Report | undefined;
  await until(`the run has over ${games} games`, async () => {
    assert.equal(run.child.exitCode, null, `the run has ended: ${run.stderr()}`);
    const asked = space.start("report --json");
    report = (await asked.done) === 0 ? JSON.parse(asked.stdout()) : undefined;
    return report?.status === "running" && report.games > games;
  });
  return report?.games ?? 0;
}

export async function resume(space: Workspace): Promise<void> {
  const match = "match classic material --nodes 4000 --seed 2 --concurrency 1 --pairs 200";
  const killed = space.start(match);
  const seen = await playedPast(space, killed, 0);
  killed.child.kill("SIGKILL");
  await killed.done;
  const { status, games } = await space.json<Report>("report");
  assert.equal(status, "interrupted");
  assert(games >= seen, "a reported game is lost");

  // Wine makes Ctrl-C of this signal.
  const interrupted = space.start("resume --json");
  await playedPast(space, interrupted, games);
  interrupted.child.kill("SIGINT");
  assert.equal(await interrupted.done, 130, interrupted.stderr());
  assert.equal(JSON.parse(interrupted.stdout()).status, "interrupted");

  await space.play("resume", 400);
  assert.deepEqual(await space.games(), nativeGames(match));
  assert.deepEqual(
    readdirSync(space.path("results")).filter((name) => name.endsWith(".lock")),
    [],
  );
}

export async function archives(space: Workspace): Promise<void> {
  await space.play("match classic random --nodes 100 --pairs 5", 10);
  const played = await space.games();
  assert.equal(played.length, 10);
  space.write("out/games.pdn.gz", "an older file");
  await space.succeed(String.raw`export --out out\games.pdn.gz --force`);
  assert.deepEqual(readdirSync(space.path("out")), ["games.pdn.gz"]);
  const exported = String(gunzipSync(readFileSync(space.path("out/games.pdn.gz"))));
  assert.deepEqual(gamesIn(exported), played);

  space.write("saved.pdn", `\uFEFF${exported}`);
  const counts = await space.json<{ imported: number; duplicates: number }>(
    String.raw`import saved.pdn out\games.pdn.gz --db other.sqlite`,
  );
  assert.deepEqual([counts.imported, counts.duplicates], [10, 10]);
  await space.succeed("db backup copy.sqlite");
  assert.deepEqual(gamesIn(await space.succeed("export --db copy.sqlite")), played);
}

export async function serve(space: Workspace): Promise<void> {
  const server = space.start("serve --port 0 --json");
  await until("serve gives its address", () => {
    assert.equal(server.child.exitCode, null, server.stderr());
    return server.stdout().endsWith("\n");
  });
  const { url }: { url: string } = JSON.parse(server.stdout());
  const get = async (path: string): Promise<string> => {
    const response = await fetch(new URL(path, url), { headers: { connection: "close" } });
    assert.equal(response.status, 200, path);
    return response.text();
  };
  try {
    const parts = [...(await get("/")).matchAll(/(?:src|href)="([^":]+\.(?:js|css))"/g)];
    assert(parts.length > 0, "the page loads no script");
    for (const [, path = ""] of parts) assert.notEqual(await get(path), "");
    await space.play("match classic:name=newcomer random --nodes 100 --pairs 1", 2);
    assert.match(await get("/api/runs"), /newcomer/);
  } finally {
    server.child.kill("SIGINT");
    await server.done;
  }
}
