import { existsSync, mkdtempSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { importGames } from "../../src/archive/import.js";
import { exportGames } from "../../src/export/export-games.js";
import {
  InputError,
  listRuns,
  ratingList,
  readGames,
  readPdn,
  readReport,
  runGauntlet,
  writePdn,
} from "../../src/index.js";
import { allRuns } from "../../src/store/runs.js";
import { withStore } from "../../src/store/store.js";
import { removeScratch } from "../../src/system/busy-files.js";
import { workspace } from "../support/workspace.js";

const folder = mkdtempSync(join(tmpdir(), "damarena-"));
const db = join(folder, "games.sqlite");
afterAll(() => removeScratch(folder));

const CLUB = `[White "Anna"] [Black "Bart"] [Date "2020.05.01"] [Result "2-0"] 1. 32-28! {best} 19-23 (1... 18-23) 2-0
[White "Bart"] [Black "Anna"] [Date "2021.05.01"] [Result "1-1"] 1. 33-29 1-1`;

async function all(games) {
  const list = [];
  for await (const game of games) list.push(game);
  return list;
}

const pdn = join(folder, "club.pdn");
beforeAll(async () => {
  const field = { candidate: "classic", opponents: ["material", "random"] };
  await runGauntlet({ ...field, nodes: 50, pairs: 2, seed: 1, concurrency: 1, book: "ballot", db });
  await writeFile(pdn, CLUB);
  await withStore(db, "write", (store) =>
    importGames(store, { files: [pdn], variant: "international", name: "club" }),
  );
});

test("runs are listed in order, and found by number or name", async () => {
  expect(await listRuns({ db })).toMatchObject([
    { run: 1, kind: "gauntlet", games: 8, engines: ["classic", "material", "random"] },
    { run: 2, kind: "import", games: 2, name: "club" },
  ]);
  expect(await listRuns({ db: join(folder, "none.sqlite") })).toEqual([]);
  expect((await readReport({ db, run: 1 })).games).toBe(8);
  expect((await readReport({ db, run: "club" })).run).toBe(2);
});

test("a filter takes one value or a list", async () => {
  const places = async (options) =>
    (await all(readGames({ db, ...options }))).map((g) => `${g.run}.${g.pairing}.${g.number}`);
  expect(await places({})).toEqual(["2.0.0", "2.0.1"]);
  expect(await places({ result: "1-1" })).toEqual(["2.0.1"]);
  expect(await places({ until: "2020-12-31" })).toEqual(["2.0.0"]);
  const ofRandom = ["1.1.0", "1.1.1", "1.1.2", "1.1.3"];
  expect(await places({ runs: [1], engine: "random" })).toEqual(ofRandom);
  expect(await places({ allRuns: true, engine: ["random", "Anna"] })).toEqual([
    ...ofRandom,
    "2.0.0",
    "2.0.1",
  ]);
});

test("a played game has a search for each move after its opening", async () => {
  const [game] = await all(readGames({ db, runs: [1] }));
  expect(game).toMatchObject({ white: "classic", black: "material", counted: true });
  expect([game.moves.length, game.searches.length]).toEqual([game.plies, game.plies]);
  const [{ opening }] = await withStore(db, "read", (store) =>
    store
      .sql(
        "SELECT opening_plies AS opening FROM games WHERE run = 1 AND pairing = 0 AND number = 0",
      )
      .all(),
  );
  expect(opening).toBeGreaterThan(0);
  expect(game.searches.findIndex((search) => search !== null)).toBe(opening);
  expect(game.searches.some((search) => search?.nodes > 0)).toBe(true);
});

test("an imported game is the one that its file gives", async () => {
  expect(await all(readGames({ db }))).toMatchObject(await all(readPdn(pdn)));
});

test("writing the games that are read gives the text of an export", async () => {
  const space = workspace();
  const comments = { scores: true, clocks: true };
  const games = readGames({ db, allRuns: true, ...comments });
  expect(await writePdn(space.path("all.pdn"), games)).toBe(10);
  expect(space.read("all.pdn")).toBe(
    await withStore(db, "read", (store) =>
      Buffer.concat([...exportGames(store, allRuns(store), comments).pieces]).toString(),
    ),
  );
});

test("the database is closed when a loop is left early, or is stopped by a signal", async () => {
  // SQLite removes the log when the last connection closes.
  const isOpen = () => existsSync(`${db}-wal`);
  const games = readGames({ db });
  await games.next();
  expect(isOpen()).toBe(true);
  await games.return();
  expect(isOpen()).toBe(false);

  const stop = new AbortController();
  const stopped = readGames({ db, signal: stop.signal });
  await stopped.next();
  stop.abort("enough");
  await expect(stopped.next()).rejects.toBe("enough");
  expect(isOpen()).toBe(false);
});

test("a rating list is of the runs named, around its anchor", async () => {
  const { ratings, games } = await ratingList({ db, runs: ["club"], anchor: "Bart" });
  expect(games).toBe(2);
  expect(ratings).toMatchObject([{ name: "Anna" }, { name: "Bart", elo: 0 }]);
  // 75% of the points.
  expect(ratings[0].elo).toBeCloseTo(400 * Math.log10(3), 1);
});

test.each([
  [() => all(readGames({ db, result: ["2-0", "won"] })), /^result: unknown result "won"/],
  [() => all(readGames({ db, engine: "Ana" })), /unknown player "Ana"/],
  [() => all(readGames({ db, runs: [] })), /^runs: name at least one run/],
  [() => all(readGames({ db, runs: [1], allRuns: true })), /either runs or allRuns/],
  [() => readReport({ db, run: 9 }), /no run 9/],
  [() => ratingList({ db, mix: ["all"] }), /^mix: /],
  [() => listRuns(db), /expected a table of settings/],
])("bad options are named: %#", async (job, message) => {
  const error = await job().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});
