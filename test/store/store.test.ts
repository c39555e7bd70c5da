import { chmodSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openSqlite } from "../../src/store/sqlite.js";
import { ROOT, until, workspace } from "../support/workspace.js";

const MATCH = "match random material --nodes 20 --pairs 20";

async function withGames() {
  const space = workspace();
  await space.succeed(MATCH);
  return space;
}

function overwrite(file, from, length) {
  writeFileSync(file, readFileSync(file).fill(0x55, from, from + length));
}

test.for([
  [
    "is from a newer version",
    ({ query }) => query("PRAGMA user_version = 99"),
    "a newer damarena wrote this",
  ],
  [
    "belongs to another program",
    ({ query }) => query("PRAGMA application_id = 7"),
    "not a damarena database",
  ],
  ["has a broken header", ({ db }) => overwrite(db, 0, 100), "its header is damaged"],
  ["is cut short", ({ db }) => truncateSync(db, 50_000), "the database is damaged"],
  [
    "has a broken page",
    ({ db }) => overwrite(db, readFileSync(db).length - 8192, 200),
    "the database is damaged",
  ],
  ["is read-only", ({ db }) => chmodSync(db, 0o444), "the database is read-only"],
])("a database that %s is refused before play, and left as it is", async ([, spoil, message]) => {
  const space = await withGames();
  spoil(space);
  const before = readFileSync(space.db);
  expect(await space.refusal(MATCH)).toContain(message);
  expect(readFileSync(space.db).equals(before)).toBe(true);
});

test("an SQLite that this Node cannot load gets one line that says what to do", async () => {
  const space = workspace();
  space.write("better_sqlite3.node", "built for another Node");
  space.write(
    "swap.cjs",
    `const { dlopen } = process;
     process.dlopen = (module) => dlopen(module, __dirname + "/better_sqlite3.node");`,
  );
  const { status, stderr } = await space.run(MATCH, {
    env: { NODE_OPTIONS: "--require=./swap.cjs" },
  });
  expect(status).toBe(1);
  const advice = /^damarena: SQLite does not load on Node .*; type: node "(.*)"\n$/.exec(stderr);
  expect(advice?.[1], stderr).toBe(join(ROOT, "scripts/sqlite-node20/install.js"));
});

test("a locked database is refused for play, but can be read", async () => {
  const space = await withGames();
  const other = openSqlite(space.db).exec("BEGIN IMMEDIATE");
  onTestFinished(() => void other.close());
  expect(await space.refusal(MATCH)).toContain("the database is locked");
  expect((await space.json("report")).games).toBe(40);
});

test("an import and housekeeping wait for a lock", async () => {
  const space = await withGames();
  space.write("one.pdn", "1. 32-28 *");
  const other = openSqlite(space.db).exec("BEGIN IMMEDIATE");
  onTestFinished(() => void other.close());
  const jobs = ["import one.pdn", "runs rename 1 first"].map((words) => space.start(words));
  const waits = ({ output, child }) =>
    output.stderr.includes("is locked; waiting") || child.exitCode !== null;
  await until(() => jobs.every(waits));
  other.exec("COMMIT");
  for (const { status, stderr } of await Promise.all(jobs.map(({ done }) => done)))
    expect([status, stderr]).toEqual([0, expect.stringContaining("is locked; waiting")]);
  expect([space.storedGames(), (await space.json("report first")).run]).toEqual([41, 1]);
});

test("a read-only database can be reported on and exported", async () => {
  const space = await withGames();
  chmodSync(space.db, 0o444);
  expect((await space.json("export --out games.pdn")).games).toBe(40);
});

test("reading never creates a database", async () => {
  const space = workspace();
  expect(await space.refusal("report")).toContain("no database here");
  expect(await space.json("runs")).toEqual({ runs: [] });
});

test("names are only ever text", async () => {
  const space = workspace();
  const name = `x'); DROP TABLE games; -- "\u001b[2J`;
  await space.succeed([
    "match",
    `random:name=${name}`,
    "material",
    "--nodes",
    "20",
    "--pairs",
    "1",
    "--name",
    name,
  ]);
  expect(await space.json(["report", name])).toMatchObject({
    name,
    games: 2,
    pairings: [{ first: name }],
  });
  expect(await space.succeed("report")).not.toContain("\u001b");
  expect(await space.succeed("runs")).not.toContain("\u001b");
});
