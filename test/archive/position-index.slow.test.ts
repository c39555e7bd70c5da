import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { findGames, makeFen, parseFen, parseMoveText, readGames } from "../../src/index.js";
import { workspace } from "../support/workspace.js";
import { clubSpace, TRANSPOSED } from "./club.js";

const indexOf = (space) => `${space.db}-positions.index`;

async function reaching(space, fen, options = {}) {
  const { games } = await findGames({ db: space.db, allRuns: true, fen, ...options });
  return games.map(({ run, number }) => `${run}.${number}`);
}

test("it finds the games that a replay finds, in each variant", async () => {
  const space = workspace();
  for (const variant of ["international", "frisian", "killer"])
    await space.succeed(
      `match random material --nodes 9 --pairs 12 --book ballot --seed 1 --concurrency 1 --variant ${variant}`,
    );
  // The first capture is written with its route.
  space.write("a.pdn", '[FEN "W:WK47:B14,19,29,31,42"]\n1. 47x38x24x13x36 14-20 *\n');
  await space.succeed("import a.pdn");

  const gamesAt = new Map();
  for await (const { run, number, fen, variant, moves } of readGames({
    db: space.db,
    allRuns: true,
  })) {
    const positions = [parseFen(fen, variant)];
    for (const move of moves)
      positions.push(positions.at(-1).play(parseMoveText(positions.at(-1), move)));
    for (const key of new Set(positions.map((position) => makeFen(position))))
      gamesAt.set(key, [...(gamesAt.get(key) ?? []), `${run}.${number}`]);
  }
  const sample = [...gamesAt].filter((_, index) => index % 50 === 0 || index >= gamesAt.size - 3);
  expect(sample.length).toBeGreaterThan(50);
  for (const [fen, games] of sample) expect(await reaching(space, fen), fen).toEqual(games);
});

test("it is built when first asked for, and follows new, deleted, merged and restored runs", async () => {
  const space = await clubSpace();
  await space.succeed("games --opening 32-28");
  expect(existsSync(indexOf(space))).toBe(false);
  const built = [];
  const found = () =>
    reaching(space, TRANSPOSED, { onProgress: ({ indexed }) => built.push(indexed) });
  const before = readFileSync(space.db);
  expect(await found()).toEqual(["1.0", "1.1", "1.2"]);
  expect(await found()).toEqual(["1.0", "1.1", "1.2"]);
  expect(built).toEqual([6]);
  expect(readFileSync(space.db).equals(before)).toBe(true);

  await space.succeed("db backup copy.sqlite");
  space.write("b.pdn", `[FEN "${TRANSPOSED}"]\n*\n\n1. 35-30 *\n`);
  await space.succeed("import b.pdn");
  expect(await found()).toEqual(["1.0", "1.1", "1.2", "2.0"]);
  expect(built).toEqual([6, 8]);

  await space.succeed("runs delete 1 2");
  expect(await found()).toEqual([]);
  expect(space.query("SELECT * FROM buckets", indexOf(space))).toEqual([]);
  await space.succeed("db merge copy.sqlite");
  expect(await found()).toEqual(["3.0", "3.1", "3.2"]);

  // In the backup, a run 3 of as many games has the row ids of that one.
  space.write(
    "c.pdn",
    ["31-26", "31-27", "32-27", "33-28", "33-29", "34-29"]
      .map((move) => `1. ${move} *\n`)
      .join("\n"),
  );
  await space.succeed("import b.pdn --db copy.sqlite");
  await space.succeed("runs delete 1 2 --db copy.sqlite");
  await space.succeed("import c.pdn --db copy.sqlite");
  copyFileSync(space.path("copy.sqlite"), space.db);
  expect(await found()).toEqual([]);
});

test("it follows a run that is played further, across blocks of games", async () => {
  const space = workspace();
  const start = "W:W31-50:B1-20";
  await space.succeed("match random random:name=other --pairs 2040 --max-moves 12 --seed 1");
  const counts = async () => [
    (await findGames({ db: space.db, fen: start, limit: 0 })).count,
    (await findGames({ db: space.db, limit: 0 })).count,
  ];
  expect(await counts()).toEqual([4080, 4080]);
  await space.succeed("resume --pairs 2060");
  expect(await counts()).toEqual([4120, 4120]);
});

test("an index that is deleted, damaged, of another version or cannot be written changes no answer", async () => {
  const space = await clubSpace();
  const file = indexOf(space);
  for (const spoil of [
    () => {},
    () => rmSync(file),
    () => writeFileSync(file, "not SQLite, but long enough to be read as its header".repeat(9)),
    () => writeFileSync(file, readFileSync(file).fill(7, 8192)),
    () => {
      space.query("UPDATE buckets SET entries = x''", file);
      space.query("PRAGMA user_version = 99", file);
    },
    () => {
      rmSync(file);
      mkdirSync(file);
    },
  ]) {
    spoil();
    expect(await reaching(space, TRANSPOSED)).toEqual(["1.0", "1.1", "1.2"]);
  }
});
