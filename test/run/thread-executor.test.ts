import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadResources } from "../../src/engines/load-resources.js";
import { settingsFrom } from "../../src/run/run-options.js";
import { ThreadExecutor } from "../../src/run/thread-executor.js";
import { localEngine } from "../support/local-engine.js";
import { stagedRun } from "../support/staged-run.js";
import { ROOT, workspace } from "../support/workspace.js";

async function playWithDyingWorker(always) {
  const space = workspace();
  const { player, assets } = localEngine("random");
  const marker = space.path("died");
  const setup = {
    players: [player, player],
    resources: await loadResources([player], assets),
    settings: settingsFrom("match", {}),
    marker,
    always,
  };
  const executor = new ThreadExecutor(2, setup, join(ROOT, "test/support/dying-worker.js"));
  const report = await stagedRun(space.db, { pairs: 20 }, executor, { openingFor: () => "*" });
  await executor.close();
  expect(existsSync(marker)).toBe(true);
  return { report, stored: space.storedGames() };
}

test("a worker that dies costs no game", async () => {
  expect(await playWithDyingWorker(false)).toMatchObject({
    report: { status: "finished", games: 40 },
    stored: 40,
  });
});

test("a game that kills every worker fails the run, and the others are kept", async () => {
  const { report, stored } = await playWithDyingWorker(true);
  expect(report).toMatchObject({
    status: "failed",
    error: expect.stringContaining("worker thread died"),
  });
  expect(stored).toBeGreaterThan(0);
  expect(report.games + report.uncounted.waiting).toBe(stored);
});
