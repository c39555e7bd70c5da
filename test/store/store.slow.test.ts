import { expect, test } from "vitest";
import { openSqlite } from "../../src/store/sqlite.js";
import { skipOnWindows } from "../support/system.js";
import { until, workspace } from "../support/workspace.js";

const MATCH = "match random material --nodes 20 --pairs 20";

test("Ctrl-C during a wait for a lock ends as an interruption", async (context) => {
  skipOnWindows(context, "signals");
  const space = workspace();
  const games = Array.from({ length: 300_000 }, (_, round) => `[Round "${round}"]\n1. 32-28 *\n`);
  space.write("many.pdn", games.join("\n"));
  const { child, done } = space.start("import many.pdn");
  await until(() => space.storedGames());
  const other = openSqlite(space.db, { timeout: 60_000 });
  other.exec("BEGIN EXCLUSIVE");
  child.kill("SIGINT");
  const { status, stderr } = await done;
  other.close();
  expect(stderr).toContain("the database is locked");
  expect(status).toBe(130);
});

test("several processes can create and fill one database at once", async () => {
  const space = workspace();
  const ends = await Promise.all([1, 2, 3].map(() => space.start(`${MATCH} --json`).done));
  expect(ends).toMatchObject([{ status: 0 }, { status: 0 }, { status: 0 }]);
  const reports = ends.map(({ stdout }) => JSON.parse(stdout));
  expect(new Set(reports.map(({ run }) => run))).toEqual(new Set([1, 2, 3]));
  expect(space.storedGames()).toBe(120);
});
