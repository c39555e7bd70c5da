import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { InputError, runMatch } from "../../src/index.js";
import { workspace } from "../support/workspace.js";

const sprt = { elo0: 0, elo1: 20 };

test.for([
  ["classic", "material", "H1"],
  ["material", "random", "H1"],
  ["random", "classic", "H0"],
])("%s against %s gives %s", async ([first, second, verdict]) => {
  const report = await runMatch({ first, second, nodes: 1000, sprt, seed: 1, db: workspace().db });
  expect(report.pairings[0].sprt.verdict).toBe(verdict);
});

test("both games of a pair have one opening and opposite colours, also with Black to move", async () => {
  const space = workspace();
  const book = space.write(
    "book.pdn",
    '32-28 *\n31-27 19-23 *\n[FEN "B:W31-40:B11-20"] *\n[FEN "B:W31-45:B6-20"] 19-23 *',
  );
  const report = await runMatch({
    first: "classic",
    second: "random",
    nodes: 200,
    games: 8,
    book,
    concurrency: 3,
    db: space.db,
  });
  const games = space.query(
    "SELECT white, black, fen, moves, opening_plies AS plies FROM games ORDER BY number",
  );
  const openings = games.map(
    ({ fen, moves, plies }) => `${fen} ${moves.split(" ").slice(0, plies).join()}`,
  );
  expect(games.map(({ white, black }) => `${white}${black}`).join(" ")).toBe(
    "12 21 12 21 12 21 12 21",
  );
  expect(openings.filter((_, game) => game % 2 === 0)).toEqual(
    openings.filter((_, game) => game % 2 === 1),
  );
  expect(new Set(openings).size).toBe(4);
  // Each search is credited to the engine that made it, whoever moved first.
  expect(report.players.map(({ meanDepth }) => meanDepth === null)).toEqual([false, true]);
});

test("repeatable engines on a small book stop when their games come round again", async () => {
  const space = workspace();
  const book = space.write("book.pdn", "32-28 * 31-27 * 33-29 *");
  const report = await runMatch({
    first: "classic:depth=4",
    second: "classic:depth=1",
    sprt,
    book,
    db: space.db,
  });
  expect(report).toMatchObject({
    status: "finished",
    games: 6,
    pairings: [{ outOfNewGames: true, sprt: { verdict: "inconclusive" } }],
  });
  expect((await space.succeed("report")).replaceAll("\n", " ")).toMatch(
    /ran out of new games.*The book has 3 openings/,
  );
});

test("progress counts only stored games, and an abort keeps them", async () => {
  const space = workspace();
  const controller = new AbortController();
  const shortfalls = [];
  const onProgress = ({ report }) => {
    shortfalls.push(Math.max(0, report.games - space.storedGames()));
    if (report.games >= 10) controller.abort();
  };
  const options = { first: "classic", second: "material", nodes: 500, pairs: 1e6, db: space.db };
  const report = await runMatch({ ...options, signal: controller.signal, onProgress });
  expect(report.status).toBe("interrupted");
  expect(new Set(shortfalls)).toEqual(new Set([0]));
  expect(await space.json("report")).toEqual(JSON.parse(JSON.stringify(report)));
});

test("an abort ends a search that has no end in sight", async () => {
  // The delay begins with the play, so that a slow start cannot use it up.
  const controller = new AbortController();
  const report = await runMatch({
    first: "classic",
    second: "material",
    depth: 100,
    signal: controller.signal,
    onProgress: () => void setTimeout(() => controller.abort(), 1000),
    db: workspace().db,
  });
  expect(report).toMatchObject({
    status: "interrupted",
    games: 0,
    pairings: [{ elo: null, los: null }],
  });
});

test("games on a clock are played out, and adjudication is recorded", async () => {
  const space = workspace();
  const options = {
    first: "classic",
    second: "material:depth=1",
    tc: "20/0.2+0.001",
    timeMargin: 60,
    pairs: 4,
    resign: true,
    seed: 1,
  };
  const report = await runMatch({ ...options, db: space.db });
  expect(report.endings.resignation).toBeGreaterThan(0);
  expect(report.players.map(({ limit }) => limit)).toEqual(["tc=20/0.2+0.001", "depth=1"]);
  expect(await space.succeed("export")).toContain('[Termination "adjudication"]');
});

test("a warning says when both sides are the same engine", async () => {
  const warnings = [];
  const onWarning = (message) => warnings.push(message);
  await runMatch({
    first: "classic",
    second: "classic:name=twin",
    nodes: 50,
    pairs: 1,
    concurrency: 1,
    onWarning,
    db: workspace().db,
  });
  expect(warnings).toEqual([expect.stringContaining("are the same engine")]);
});

test.for([
  { games: 7 },
  { nodse: 5 },
  { sprt: { elo0: -1500, elo1: -500 } },
  { second: "classic" },
])("%j is refused before anything is stored", async (options) => {
  const { db } = workspace();
  await expect(runMatch({ first: "classic", second: "random", db, ...options })).rejects.toThrow(
    InputError,
  );
  expect(existsSync(db)).toBe(false);
});
