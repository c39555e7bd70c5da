import { expect, test } from "vitest";
import { ballot } from "../../src/openings/ballot.js";
import { readBookFile } from "../../src/openings/book-file.js";
import { findBook, shippedBookFile } from "../../src/openings/find-book.js";
import { parseOpening } from "../../src/openings/opening.js";
import { workspace } from "../support/workspace.js";

const INTERNATIONAL = { variant: "international" };
const read = (name, content, request = {}) =>
  readBookFile(workspace().write(name, content), { ...INTERNATIONAL, ...request });

test.for([
  ["unbalanced", 50_000],
  ["balanced", 5000],
  ["ballot", 400],
])("the %s book has %i or more distinct, playable openings", async ([name, least]) => {
  const { book, duplicates } = await readBookFile(shippedBookFile(name), INTERNATIONAL);
  expect(duplicates).toBe(0);
  expect(book.size).toBeGreaterThanOrEqual(least);
  expect(book.bytes.equals((await findBook(name, INTERNATIONAL)).book.bytes)).toBe(true);
});

test("a ballot has every position once", () => {
  // The published move counts are 9, 81 and 658, and the first transpositions take three plies.
  expect([1, 2].map((plies) => ballot(plies, "international").size)).toEqual([9, 81]);
  const positions = (game, plies) =>
    plies === 0
      ? [game.key]
      : game.legalMoves().flatMap((move) => positions(game.play(move), plies - 1));
  const all = positions(parseOpening("*", "international").position, 3);
  const inBook = [...ballot(3, "international")].map(
    (opening) => parseOpening(opening, "international").position.key,
  );
  expect([all.length, inBook.length]).toEqual([658, new Set(all).size]);
  expect(new Set(inBook)).toEqual(new Set(all));
});

test.for([
  "W:W31-40:B11-20\nB:W31-45:B6-20\n",
  '\ufeff# mine\r\n\r\n"W:W31-40:B11-20",,\r\n B:W31-45:B6-20. ; second\r\nW:W31-40:B11-20',
  '[FEN "W:W31-40:B11-20"] *\n[FEN "B:W31-45:B6-20"]',
])("%j is a book of two openings", async (content) => {
  const { book } = await read("book.txt", content);
  expect([...book].map((opening) => opening.slice(0, 15))).toEqual([
    '[FEN "W:W31,32,',
    '[FEN "B:W31,32,',
  ]);
});

test.for([
  ["W:W31:B1\nW:W31:B51", "book.txt:2: bad FEN"],
  ["32-28 *\n32-29 *", "book.txt:2: game 2, move 1: 32-29 is not legal"],
  ["W:W46:B37,41", "the game is already over"],
  ['[GameType "40"] 32-28 *', "the book is for frisian, not international"],
  ["\n", "no openings found"],
])("the book %j is refused", async ([content, message]) => {
  await expect(read("book.txt", content)).rejects.toThrow(message);
});

test("whole games serve as a book when cut short", async () => {
  const { book, duplicates } = await read(
    "games.pdn",
    "32-28 18-23 33-29 2-0 32-28 18-23 38-32 1-1",
    { plies: 2 },
  );
  expect([[...book], duplicates]).toEqual([["32-28 18-23 *"], 1]);
});

test("a generated book keeps to its window, whatever the concurrency", async () => {
  const space = workspace();
  const generate =
    "book generate --size 30 --min-score 60 --max-score 110 --nodes 20000 --engine classic --seed 1";
  await space.succeed(`${generate} --concurrency 1 --out openings/a.pdn`);
  await space.succeed(`${generate} --concurrency 2 --out openings/b.pdn`);
  expect(space.read("openings/a.pdn")).toBe(space.read("openings/b.pdn"));
  const { openings, lead } = await space.json("book info a --engine classic");
  expect([openings, lead.least >= 60, lead.most <= 110]).toEqual([30, true, true]);
  expect(await space.refusal(`${generate} --out openings/a.pdn`)).toContain("--force");
});

test("stored games show which openings decide anything", async () => {
  const space = workspace();
  // White wins the first whoever plays it, and the second is a dead draw.
  space.write("book.pdn", '[FEN "W:W28:B23"] * [FEN "W:WK47:BK4"] * 32-28 *');
  await space.succeed(
    "match classic classic:depth=1,name=weak --nodes 20000 --pairs 3 --book book.pdn",
  );
  const { record } = await space.json("book info book.pdn --all-runs --out sharp.pdn");
  expect(record).toMatchObject({ pairs: 3, decisive: 1, drawn: 1, oneSided: 1 });
  expect(space.read("sharp.pdn")).toBe("32-28 *\n");
});
