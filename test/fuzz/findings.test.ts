// Inputs that once crashed a parser, hung it, or came out wrong.

import { expect, test } from "vitest";
import { parseInfo, parseLevel } from "../../src/engines/external/hub/conversions.js";
import { LIMIT_SETTINGS } from "../../src/engines/limit.js";
import { LIMITS } from "../../src/input/limits.js";
import { parseToml } from "../../src/input/toml.js";
import { oneOf, read, wholeNumber } from "../../src/input/values.js";
import { parseFen } from "../../src/notation/fen.js";
import { parseMoveText } from "../../src/notation/move-text.js";
import { readGame } from "../../src/notation/pdn-reader.js";
import { scanText } from "../../src/notation/pdn-stream.js";
import { Framer } from "../../src/protocols/framing.js";
import { parseHubLine } from "../../src/protocols/hub.js";
import { RUN_SETTINGS, TOURNAMENT_SETTINGS } from "../../src/run/run-settings.js";
import { SPRT_SETTINGS } from "../../src/stats/sprt-settings.js";
import { InputError } from "../../src/system/errors.js";
import { LONG, unlessItHangs } from "./fuzzer.js";

const filled = (unit, length = LONG) => unit.repeat(length / unit.length);
const LONGEST_GAME = LIMITS.pdnGameBytes - 100;

test.for([
  ["tags without quotes that never close", () => filled("[a ")],
  ["tags with curly quotes that never close", () => filled("[a “")],
  ["a tag of nothing but spaces", () => `[a${filled(" ")}`],
  ["many tags, and then many moves that may be results", () => filled('[A ""]') + filled("4-6[")],
  [
    "results in variations, before comments that never close",
    () => filled('(*{\n[A ""]', 2 * LONG),
  ],
  ["a move of millions of squares", () => `32${filled("-1", LONGEST_GAME)}`],
  ["a word of millions of letters", () => `“${filled("x", LONGEST_GAME)}`],
])("PDN is read to its end after %s", ([, text]) => {
  const games = unlessItHangs(() => scanText(`${text()}\n*\n[Event "last"] 31-27 *`));
  expect(games.at(-1)).toMatchObject({ tags: [["Event", "last"]], items: [{ text: "31-27" }] });
});

test("a game from a set position is of the variant that it names", () => {
  const [text] = scanText('[GameType "99"][Variant "breakthrough"][FEN "B:W6:B45"] 45-50 *');
  expect(readGame(text, "international").game.start.variant).toBe("breakthrough");
});

test("a control character in a tag is read as the space that it is written as", () => {
  const [text] = scanText('[Result "2-\u00180"] 32-28 *');
  expect(readGame(text, "international").game.result).toBe("2-0");
});

test("a very long number with a slip at its end is refused", () => {
  expect(() => unlessItHangs(() => read(wholeNumber(1, 9), `${filled("1")}x`))).toThrow(
    "expected a whole number",
  );
});

test("a complaint does not repeat the padding of its input", () => {
  const position = parseFen("W:WK47:B14,19,29,31,42");
  expect(() => parseMoveText(position, `47${filled(" ")}x\n36`)).toThrow(/^47x36 fits two/);
  expect(() => parseFen(`W:W${filled("0")}9-8:B1`)).toThrow(/: the range 9-8 runs backwards$/);
});

test.for([
  ["level nodes=-1 move-time=-1", { nodes: 1, moveMs: 0 }],
  ["level depth=2.5 nodes=7.5", { depth: 2, nodes: 7 }],
  [
    "level time=1e308 inc=-1 moves=1.5",
    { clock: { remainingMs: 1e18, incrementMs: 0, movesToGo: 1 } },
  ],
])("%s becomes the nearest limit that makes sense", ([line, limit]) => {
  expect(parseLevel(parseHubLine(line))).toEqual(limit);
});

test("the largest Hub score is finite in hundredths too", () => {
  expect(parseInfo(parseHubLine("info score=-1e308")).score).toBeGreaterThan(-Infinity);
});

test.for([
  ["in one piece", [`a\n${filled("x", 2 * LONG)}quit\nb\n`]],
  ["cut before its end", [`a\n${filled("x", 2 * LONG)}`, "quit\nb\n"]],
])("no part of a line that is too long is taken for a message, %s", ([, pieces]) => {
  const seen = [];
  const framer = new Framer("\n", ({ message }) => seen.push(message));
  for (const piece of pieces) framer.take(piece, (message) => seen.push(message));
  expect(seen).toEqual(["a", "a line is limited to 1 MB", "b"]);
});

test.for([
  ["{ a = 1 }", "a table"],
  ['[{ a = "pairs" }]', "a list"],
  ['["pairs"]', "a list"],
])("%s in place of a name is called what it is", ([written, kind]) => {
  const { value } = parseToml(`value = ${written}`, String);
  expect(() => read(oneOf("model", ["pairs"]), value)).toThrow(`expected a name, not ${kind}`);
});

test.for(
  Object.entries({ ...RUN_SETTINGS, ...TOURNAMENT_SETTINGS, ...LIMIT_SETTINGS, ...SPRT_SETTINGS }),
)("a stray table given for %s is refused", ([, schema]) => {
  const { value } = parseToml("value.stray.key = 1", String);
  expect(() => read(schema, value)).toThrow(InputError);
});
