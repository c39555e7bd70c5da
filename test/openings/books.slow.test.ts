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
  ["early", 50_000],
  ["closed", 50_000],
  ["unbalanced", 50_000],
  ["balanced", 5000],
  ["ballot", 400],
  ["middlegame", 5000],
  ["ending", 5000],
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

test("a closed book keeps its pieces, and so does one with --min-pieces", async () => {
  const space = workspace();
  const generate = "book generate --size 40 --nodes 1000 --seed 1";
  await space.succeed(`${generate} --kind closed --out a.pdn`);
  await space.succeed(`${generate} --min-pieces 38 --min-score 0 --out b.pdn`);
  expect((await space.json("book info a.pdn --nodes 1")).pieces).toMatchObject({ least: 40 });
  expect((await space.json("book info b.pdn --nodes 1")).pieces).toMatchObject({ least: 38 });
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

const LINES = ["32-28 18-23 38-32 12-18", "33-28 17-21 39-33 21-26", "31-27 19-23 37-31 14-19"];
const numbered = (line) => line.replace(/(\S+ \S+) /, "1.$1 2.");

test.for([
  ["numbered", LINES.map(numbered).join("\n")],
  ["bare", LINES.join("\r\n")],
  [
    "with remarks",
    `My book\n# not 34-30\n${LINES.map((line) => `${line} ; or 35-30\n`).join("\n")}`,
  ],
  ["with names", LINES.map((line) => `Line A: ${numbered(line)} {a; b}`).join("\n")],
  ["ended, under a remark", `// not 34-30\n${LINES.map((line) => `${line} *\n`).join("")}`],
  ["under a dated title", `Made 2024-01-05\n${LINES.join("\n").replaceAll("-", "–")}`],
  ["in numbered rows", LINES.map((line, row) => `${row + 1}. ${line}`).join("\n")],
  ["in named rows", LINES.map((line, row) => `Ballot ${row + 1}: ${line}`).join("\n")],
  ["with a result on one", LINES.join("\n").replace("\n", " *\n")],
  [
    "tagged, under a remark",
    `# not 34-30\n${LINES.map((line) => `[Round "1"] ${line}\n`).join("")}`,
  ],
  ["in cells", LINES.map((line) => line.replaceAll(" ", ";")).join("\n")],
  ["after a FEN", LINES.map((line) => `W:W31-50:B1-20 ${line}`).join("\n")],
  ["wrapped", LINES.map((line) => numbered(line).replace(" 2.", "\n2.")).join("\n")],
  ["wrapped and ended", LINES.map((line) => `${line.replace(" ", "\n")} *`).join("\n")],
])("openings written one after another are kept apart: %s", async ([, content]) => {
  const { book } = await read("book.txt", content);
  expect([...book]).toEqual(LINES.map((line) => `${line} *`));
});

test.for([
  'fen,name\n"W:W31,32:B1,2",first one',
  'first one,"W:W31,32:B1,2"',
  'W:W31,32:B1,2 c0 "first";',
  "1. W:W31,32:B1,2 first one",
  "W:W31,32:B1,2:H0:F1:+0+0 *",
  `Wbb${"e".repeat(28)}ww${"e".repeat(18)}`,
])("%j is a book of one position", async (content) => {
  expect([...(await read("book.txt", content)).book]).toEqual(['[FEN "W:W31,32:B1,2"] *']);
});

test.for([
  ["W:W31:B1\nW:W31:B1,2 5", "book.txt:2: bad FEN"],
  ["W:W31:B1\nW31,32 B1,2", 'book.txt:2: "W31,32 B1,2" is neither'],
  ["W:W31:B1;W:W32:B1", "book.txt:1: put each FEN on a line of its own"],
  ["32-28 18-23\n19-23", "book.txt:2: game 2, move 1: 19-23 is not legal"],
])("the list %j is refused at its bad line", async ([content, message]) => {
  await expect(read("book.txt", content)).rejects.toThrow(message);
});

test.for([
  ["1. 32-28 20-24\n2. 31-26 16-21\n3. 34-30 18-22", true],
  ['[Event "Mine"]\n1. 32-28 20-24\n1. 31-26 16-21', true],
  ['[FEN "W:W31-45:B6-20"]\n32-28 20-24\n31-26 16-21 *', true],
  ["1. 32-28 18-23\n2. 38-32 12-18\n3. 34-30 20-25", false],
])("%j is one opening, and gets a warning: %s", async ([content, warns]) => {
  const { book, warning = "" } = await read("book.txt", content);
  expect([book.size, warning.includes("book.txt:1: several lines")]).toEqual([1, warns]);
});

test("a list whose first line is very long is still a list", async () => {
  const file = workspace().write(
    "long.fen",
    `W:W31-50:B1-20 # ${"x".repeat(100_000)}\nB:W31-50:B1-20\n`,
  );
  expect((await readBookFile(file, INTERNATIONAL)).book.size).toBe(2);
});
