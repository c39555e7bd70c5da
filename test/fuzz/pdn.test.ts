import { expect, test } from "vitest";
import { archiveEntry } from "../../src/archive/entry.js";
import { decoderFor } from "../../src/input/encoding.js";
import { readGame } from "../../src/notation/pdn-reader.js";
import { scanGames, scanText } from "../../src/notation/pdn-stream.js";
import { makePdn } from "../../src/notation/pdn-writer.js";
import { fuzz, Mutator } from "./fuzzer.js";

const GAMES = [
  `[Event "Open"]\n[White "André \\"A\\""]\n[Date "2001.2.3"]\n[Result "2-0"]\n[GameType "20,W,10,10,N2,0"]

{Très bien} 1. 32-28! 19-23 (1... 18-23 $2 {or (so)} (1... 17-22 2-0)) 2. 28x19 14x23 (?) 2-0\n\n`,
  `[FEN "W:WK47:B14,19,29,31,42"] 47x36 19-23 *\n[FEN "?:WK47:B14,19,29,31,42"] 47x38x24x13x36 *`,
  `[White “Иванов”]\n[Round 3]\n[Result "4-6"]\n% remark\n01.3228 1923 02. 28 : 19 14×23 4-6\n[Event "next"] 31-27 ½-½`,
  `[GameType "40"]\n/FEN "W:WK46,28:B19,27,K5"/ 28x26 5-10 1/2-1/2`,
  `[GameType "96"][Variant "breakthrough"][FEN "B:W6:B45"] 1... 45-50 0-1`,
];
// prettier-ignore
const WORDS = [
  "[", "]", "{", "}", "(", ")", '"', "“", "*", "%", "/", "!", "?", "$1", "-", "x", ".", " ", "\n", "a",
  "[a ", '[A "', '[Event "x"]', '[Result "1-5"]', '[FEN "W:WK46:BK5"]', '[Variant "killer"]', '/FEN "',
  "1.", "32-28 ", "19-23 ", "1-5", "1-1", "0-0", "a3-b4",
];

function written(game) {
  const { tags } = archiveEntry(game).game;
  return makePdn({ ...game, tags: JSON.parse(tags), firstToMove: game.start.turn });
}

function read(text) {
  return scanText(text).map((game) => readGame(game, "international"));
}

test("any text is games or refusals, and a game that is written is read back the same", () => {
  const accepted = fuzz(new Mutator(GAMES, WORDS), { mutants: 1500, swollen: 3 }, (text) => {
    const readings = read(text).slice(0, 10);
    for (const { game, fault } of readings) {
      expect(fault?.reason ?? "").toMatch(/^[^\n]{0,1000}$/);
      if (game === undefined) continue;
      const pdn = written(game);
      expect(pdn.length).toBeLessThan(4 * text.length + 300);
      expect(read(pdn).map((again) => again.fault ?? written(again.game))).toEqual([pdn]);
    }
    return readings.some(({ game }) => game?.plies > 0);
  });
  expect(accepted).toBeGreaterThan(0.2);
});

test("the games of a long file are the same however it is cut", async () => {
  const mutator = new Mutator(GAMES, WORDS);
  const text = Array.from({ length: 1000 }, () => mutator.mutant()).join("\n");
  async function* pieces() {
    for (let at = 0; at < text.length;) yield text.slice(at, (at += 1 + mutator.below(3000)));
  }
  const games = [];
  for await (const batch of scanGames(pieces())) games.push(...batch);
  expect(games).toEqual(scanText(text));
});

test("any bytes are no text, or a text that is no longer than they are", () => {
  const files = ["utf8", "latin1", "utf16le"].map((encoding) =>
    Buffer.from(GAMES.join("\r\n"), encoding).toString("latin1"),
  );
  const mutator = new Mutator(files, [
    "\xff\xfe",
    "\xef\xbb\xbf",
    "\x80",
    "\xd0",
    "\xf0\x9f",
    "\r",
  ]);
  fuzz(mutator, { mutants: 300, swollen: 1 }, (file) => {
    const bytes = Buffer.from(file, "latin1");
    const [decode, cut] = [decoderFor(), mutator.below(bytes.length)];
    let text = "";
    try {
      text = decode(bytes.subarray(0, cut)) + decode(bytes.subarray(cut)) + decode(undefined);
    } catch (error) {
      if (!error.message.startsWith("it is not a text file")) throw error;
    }
    expect([text.length <= bytes.length, text.includes("\r")]).toEqual([true, false]);
  });
});
