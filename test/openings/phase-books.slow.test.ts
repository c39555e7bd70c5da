import { expect, test } from "vitest";
import { parseFen } from "../../src/notation/fen.js";
import { readBookFile } from "../../src/openings/book-file.js";
import { findBook } from "../../src/openings/find-book.js";
import { workspace } from "../support/workspace.js";

/** Checks that the openings are quiet positions without moves, and returns their numbers of pieces. */
function piecesIn(book, variant) {
  const counts = new Set<number>();
  for (const opening of book) {
    const [, fen] = /^\[FEN "[WB](:[^"]+)"\] \*$/.exec(opening) ?? [];
    const positions = ["W", "B"].map((turn) => parseFen(turn + fen, variant));
    const moves = positions.flatMap((position) => position.legalMoves());
    expect(moves.filter(({ captures }) => captures.length > 0)).toEqual([]);
    counts.add(fen.match(/\d+/g).length);
  }
  return [...counts].toSorted((a, b) => a - b);
}

test.for([
  ["middlegame", [22, 23, 24, 25, 26, 27, 28, 29, 30]],
  ["ending", [12, 13, 14, 15, 16]],
])("the %s book has quiet positions with %j pieces", async ([name, pieces]) => {
  const { book } = await findBook(name, { variant: "international" });
  expect(piecesIn(book, "international")).toEqual(pieces);
});

test.for([
  ["middlegame", "breakthrough", 22, 30],
  ["ending", "frisian", 12, 16],
  ["middlegame", "frysk", 5, 8],
])("a generated %s book for %s has %i to %i pieces", async ([kind, variant, least, most]) => {
  const space = workspace();
  await space.succeed(
    `book generate --kind ${kind} --variant ${variant} --engine classic --nodes 1000 --size 10 --seed 1 --concurrency 1 --out book.pdn`,
  );
  const { book } = await readBookFile(space.path("book.pdn"), { variant });
  expect(book.size).toBe(10);
  expect(piecesIn(book, variant).filter((count) => count < least || count > most)).toEqual([]);
});

test("--max-pieces gives the same positions at any concurrency", async () => {
  const space = workspace();
  const generate =
    "book generate --kind middlegame --min-pieces 34 --max-pieces 35 --min-score 0 --max-score 500 --engine classic --nodes 100 --size 150 --seed 1";
  await space.succeed(`${generate} --concurrency 1 --out a.pdn`);
  await space.succeed(`${generate} --concurrency 2 --out b.pdn`);
  expect(space.read("a.pdn")).toBe(space.read("b.pdn"));
  expect(piecesIn(space.read("a.pdn").trim().split("\n"), "international")).toEqual([34, 35]);
});

test("an empty range of pieces is refused", async () => {
  expect(
    await workspace().refusal("book generate --kind ending --max-pieces 8 --out a.pdn"),
  ).toContain("--min-pieces 12 (the default of --kind ending) is above --max-pieces 8");
});
