import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { decoderFor } from "../../src/input/encoding.js";
import { readGame } from "../../src/notation/pdn-reader.js";
import { scanText } from "../../src/notation/pdn-stream.js";
import { decode } from "../../src/web/client/analysis/decoding.js";
import { readPdn } from "../../src/web/client/analysis/sources.js";
import { readTree, writeTree } from "../../src/web/client/analysis/tree-pdn.js";
import { mainLineOf } from "../../src/web/client/analysis/tree.js";
import { sharedFile } from "../support/data.js";

test.for([
  ["utf-8", "Ndjofang – Чижов"],
  ["utf-8", "Sipma, é", "marked"],
  ["utf-16le", "Чижов", "marked"],
  ["utf-16be", "Чижов", "marked"],
  ["utf-16le", "Sijbrands"],
  ["windows-1252", "Crééé à Liège, Müller ½"],
  ["windows-1251", "Чижов Алексей"],
  ["cp866", "Чижов Алексей"],
])("a file in %s with %s is decoded", ([encoding, name, marked]) => {
  const text = `[White "${name}"]\n1. 32-28 *\n`;
  expect(decode(iconv.encode(text, encoding, { addBOM: marked !== undefined }))).toBe(text);
});

const GAMES_OF_EACH_FILE = 15;
const words = (text) => text.match(/\p{L}{2,}/gu) ?? [];

function commentsIn(items) {
  return items.flatMap((item) => {
    if (item.kind === "variation") return commentsIn(item.items);
    return item.kind === "comment" ? words(item.text) : [];
  });
}

test("real files are decoded as `import` does, and keep their moves and comments", (context) => {
  const folder = sharedFile(context, "pdn");
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    /\.pdn$/i.test(name),
  );
  let checked = 0;
  for (const name of names) {
    const bytes = readFileSync(join(folder, name));
    const decoder = decoderFor();
    const text = decoder(bytes) + decoder(undefined);
    expect(words(decode(bytes)).join(), name).toBe(words(text).join());

    for (const game of scanText(text).slice(0, GAMES_OF_EACH_FILE)) {
      const reading = readGame(game, "international");
      if (reading.kind === "rejected") continue;
      const { tree } = readTree(game, "international");
      const pdn = writeTree(tree);
      const place = `${name}:${game.line}`;
      const [written] = scanText(pdn);
      const moves = mainLineOf(tree).map(({ move }) => move.text);
      expect(moves.join(" "), place).toBe(reading.game.moves);
      expect(readGame(written, "international").game.result, place).toBe(reading.game.result);
      expect(commentsIn(written.items).toSorted(), place).toEqual(
        commentsIn(game.items).toSorted(),
      );
      expect(writeTree(readPdn(pdn).tree), place).toBe(pdn);
      checked++;
    }
  }
  expect(checked).toBeGreaterThan(100);
});
