import { expect, onTestFinished, test } from "vitest";
import { openSqlite } from "../../src/store/sqlite.js";
import { withStore } from "../../src/store/store.js";
import { until, workspace } from "../support/workspace.js";

const SPOILED = "classic:edge=100,centre=-100";
const GAMES = "--games 300 --nodes 30 --seed 1 --concurrency 1";

test("a fit waits for a lock, and refuses a share of scores that its games lack", async () => {
  const space = workspace();
  await space.succeed(`selfplay ${SPOILED} ${GAMES}`);
  const other = openSqlite(space.db).exec("BEGIN IMMEDIATE");
  onTestFinished(() => void other.close());
  const fit = `tune texel ${SPOILED} --epochs 2 --rate 0.003 --concurrency 1`;
  const { output, done, child } = space.start(`${fit} --json`);
  await until(() => output.stderr.includes("is locked; waiting") || child.exitCode !== null);
  other.exec("UPDATE games SET searches = NULL; COMMIT");
  const { status, stdout, stderr } = await done;
  expect(status, stderr).toBe(0);
  expect(space.query("SELECT 1 FROM steps")).toHaveLength(JSON.parse(stdout).curve.length);
  const loss = JSON.parse(stdout).loss.after.toFixed(6);
  expect((await space.run("report")).stdout).toMatch(new RegExp(`Final loss +${loss}`));

  expect(await space.refusal(`${fit} --score-share 0.5`)).toContain("these games have none");
});

test("tune rounds waits for a lock before a step", async () => {
  const space = workspace();
  await withStore(space.db, "create", () => {});
  const other = openSqlite(space.db).exec("BEGIN IMMEDIATE");
  onTestFinished(() => void other.close());
  const { output, child } = space.start(`tune rounds classic ${GAMES}`);
  await until(() => output.stderr.includes("is locked; waiting") || child.exitCode !== null);
  other.exec("COMMIT");
  await until(() => space.storedGames() > 0 || child.exitCode !== null);
  expect(space.storedGames(), output.stderr).toBeGreaterThan(0);
});

test("a commit is flushed through the drive's cache on macOS too", async () => {
  const fullSync = ({ db }) => db.pragma("fullfsync", { simple: true });
  expect(await withStore(workspace().db, "create", fullSync)).toBe(1);
});
