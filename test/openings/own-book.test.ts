import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readOwnBook } from "../../src/engines/own-book/find-own-book.js";
import { OwnBook } from "../../src/engines/own-book/own-book.js";
import { makeMoveText } from "../../src/notation/move-text.js";
import { gameFrom } from "../../src/openings/opening.js";
import { workspace } from "../support/workspace.js";

const read = (content) => readOwnBook(workspace().write("book.pdn", content));

/** All the moves that the book may play after `moves`. */
function movesAfter(content, moves = [], variant = "international") {
  const book = new OwnBook(read(content).bytes);
  const { position } = gameFrom(null, moves, variant);
  const chosen = Array.from({ length: 9 }, (_, n) => book.choose(position, (count) => n % count));
  return [...new Set(chosen.flatMap((move) => (move ? makeMoveText(position, move) : [])))];
}

const SCORED = `1. 32-28 {[%book 0.05]} (1. 33-28 {[%book 0.03]} 17-21) (1. 34-30 {[%book 0.02]})
  1... 18-23 {[%book -0.05]} (1... 19-23 {[%book -0.20]} 2. 28x19) *`;

test("only moves within two hundredths of the best score are played", () => {
  expect(movesAfter(SCORED)).toEqual(["32-28", "33-28"]);
  expect(movesAfter(SCORED, ["32-28"])).toEqual(["18-23"]);
  expect(movesAfter(SCORED, ["32-28", "19-23"])).toEqual(["28x19"]);
  expect(movesAfter(SCORED, ["31-26"])).toEqual([]);
});

test("a book without scores plays every move of every game, except those marked as mistakes", () => {
  const games = '[Event "a"] 1. 32-28 18-23 (19-24?) *\n[Event "b"] 1. 31-27! (35-30 $4) 19-23 *';
  expect(movesAfter(games)).toEqual(["31-27", "32-28"]);
  expect(movesAfter(games, ["32-28"])).toEqual(["18-23"]);
});

test("a position is found after any order of moves", () => {
  expect(movesAfter("32-28 20-25 31-26 15-20 *", ["31-26", "20-25", "32-28"])).toEqual(["15-20"]);
});

test("the scores of other programs are not read, because their side is unknown", () => {
  expect(movesAfter("32-28 {[%eval -3.00]} (33-28 {[%eval 3.00]}) *")).toEqual(["32-28", "33-28"]);
});

test("the stored form is the same however the file was saved, and is itself a book", () => {
  const { bytes, hash } = read("32-28 (33-28) 18-23 *");
  expect(new TextDecoder().decode(bytes).split("\n")[1]).toBe(
    '[FEN "W:W31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50:B1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20"] 32-28 (33-28) *',
  );
  const windows = '\ufeff[Event "x"]\r\n1. 33-28 *\r\n\r\n[Event "y"]\r\n1. 32-28 18-23 *\r\n';
  for (const same of [windows, Buffer.from(windows, "utf16le"), gzipSync(windows), bytes])
    expect(read(same).hash).toBe(hash);
});

test("a book's tags give its variant", () => {
  const frisian = '[GameType "40"] 1. 32-28 *';
  expect(read(frisian).variant).toBe("frisian");
  expect(read(read(frisian).bytes).variant).toBe("frisian");
  expect(movesAfter(frisian, [], "frisian")).toEqual(["32-28"]);
  expect(movesAfter(frisian)).toEqual([]);
});

test.for([
  { content: "1. 32-28\n(1. 32-23) *", message: "book.pdn:2: 32-23 is not legal" },
  { content: "1. 32-28\n1... 28-23 *", message: "book.pdn:2: move 1: 28-23 is not legal" },
  { content: "\n1. 32-28 {[%book 0,05]} *", message: "book.pdn:2: a score is written in men" },
  { content: '32-28 *\n[GameType "40"] 32-28 *', message: "book.pdn:2: this game is frisian" },
  { content: "32-28? *", message: "book.pdn: every move is marked as a mistake" },
  { content: "", message: "book.pdn: no moves found" },
])("a bad book is refused: $message", ({ content, message }) => {
  expect(() => read(content)).toThrow(message);
});

test("a book that unpacks to more than 64 MB is refused", () => {
  const bomb = gzipSync(Buffer.alloc(64 * 2 ** 20 + 1, " "), { level: 1 });
  expect(() => read(bomb)).toThrow("a book to play from is limited to 64 MB");
});
