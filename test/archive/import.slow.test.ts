import { readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { importGames } from "../../src/archive/import.js";
import { exportGames } from "../../src/export/export-games.js";
import { readBookFile } from "../../src/openings/book-file.js";
import { allRuns } from "../../src/store/runs.js";
import { withStore } from "../../src/store/store.js";
import { sharedFile } from "../support/data.js";
import { workspace } from "../support/workspace.js";

/** Imports a file into a database of its own, and exports it again. */
function roundTrip(file) {
  return withStore(workspace().db, "create", async (store) => {
    const report = await importGames(store, { files: [file], variant: "international" });
    return {
      ...report,
      text: Buffer.concat([...exportGames(store, allRuns(store), {}).pieces]).toString(),
    };
  });
}

const readText = (content) => roundTrip(workspace().write("games.pdn", content));

const numbersIn = (list) =>
  list.split(",").flatMap((range) => {
    const [first, last = first] = range.split("-").map(Number);
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  });

test("other programs' files give the expected counts, and survive a round trip", async (context) => {
  const expected = JSON.parse(readFileSync(sharedFile(context, "pdn/expected.json"), "utf8"));
  const [got, wanted] = [{}, {}];
  for (const [name, counts] of Object.entries(expected)) {
    const file = sharedFile(context, `pdn/${name}`);
    if (counts.format === "fen-list") {
      const { book, duplicates } = await readBookFile(file, { variant: "international" });
      got[name] = [book.size + duplicates, book.size];
      wanted[name] = [counts.positions, counts.distinctPositions];
      continue;
    }
    const { imported, duplicates, plies, rejected, text } = await roundTrip(file);
    got[name] = {
      games: imported + duplicates,
      plies,
      rejected: rejected.map(({ game }) => game),
      same: true,
    };
    if (imported > 0) got[name].same = (await readText(text)).text === text;
    wanted[name] = {
      games: counts.legal10x10Games + counts.movelessGames,
      plies: counts.totalPlies,
      rejected: counts.rejected.flatMap(({ games }) => numbersIn(games)).toSorted((a, b) => a - b),
      same: true,
    };
  }
  // The counts take antidraughts for a foreign game, and do not look at the set-up of a game without
  // moves. Two 8x8 set-ups would have a man on its crowning row here.
  wanted["lidraughts/antidraughts.pdn"] = { games: 25, plies: 1384, rejected: [], same: true };
  wanted["standard/succeed/beginner.pdn"] = { games: 56, plies: 0, rejected: [10, 34], same: true };
  expect(got).toEqual(wanted);
});

const CLEAN = `[White "André \\"A\\""]
[Result "2-0"]
[GameType "20"]

{Très bien} 1. 32-28! 19-23 (1... 18-23 $2 {or (so)} (1... 17-22)) 2. 28x19 *

`;

test.for([
  ["as it is", CLEAN],
  ["with a byte-order mark and CRLF", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
  ["with CR alone", CLEAN.replaceAll("\n", "\r")],
  ["in Latin-1", Buffer.from(CLEAN, "latin1")],
  ["in UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
  ["gzipped", gzipSync(CLEAN)],
  [
    "written loosely",
    CLEAN.replace("2-0", "1-0").replace("28x19 *", "28 - 19").replace("1. 32", "01.32"),
  ],
])("a game comes out with its tags, comments and variations when saved %s", async ([, content]) => {
  expect((await readText(content)).text).toBe(CLEAN);
});

test.for([
  ["Windows-1251", [0xc8, 0xe2, 0xe0, 0xed, 0xee, 0xe2]],
  ["CP866", [0x88, 0xa2, 0xa0, 0xad, 0xae, 0xa2]],
])("a Russian name is recognised in %s", async ([, name]) => {
  const content = Buffer.concat([
    Buffer.from('[White "'),
    Buffer.from(name),
    Buffer.from('"] 32-28 *'),
  ]);
  expect((await readText(content)).text).toContain('[White "Иванов"]');
});

test("a short capture is settled by the later moves, or else reported", async () => {
  const start = '[FEN "W:WK47:B14,19,29,31,42"] 47x36';
  const { text, doubtful } = await readText(`${start} 19-23 *\n${start} 14-20 *\n${start} *`);
  expect(text.match(/47x\S+/g).slice(0, 2)).toEqual(["47x38x20x9x36", "47x38x24x13x36"]);
  expect(doubtful).toMatchObject([{ game: 3, line: 3 }]);
});

test.for([
  ["32-28 19-23\n33-29 *", 3, "move 2: 33-29 is not legal: white must capture with 28x19"],
  ['[FEN "W:W51:B1"] *', 2, "square 51"],
  ['[GameType "21"] 11-15 *', 2, "is not a game that damarena plays"],
  ["32-28 {never closed", 2, "a comment is never closed"],
  [`32-28 ${"(31-27 ".repeat(201)}${")".repeat(201)} *`, 2, "limited to 200 levels"],
  [`32-28 {${"x".repeat(2 ** 23)}} *`, 2, "limited to 8 MB"],
])("a bad game is reported with its place, and the rest go in: %#", async ([bad, line, reason]) => {
  const report = await readText(`31-26 *\n${bad}\n[Event "next"] 31-27 {fine} *`);
  expect(report).toMatchObject({
    imported: 2,
    rejected: [{ game: 2, line, reason: expect.stringContaining(reason) }],
  });
});

test.for(["international", "frisian", "losing", "killer", "breakthrough", "king-priority"])(
  "played %s games survive export, import and export, and a second import adds nothing",
  async (variant) => {
    const space = workspace();
    const name = 'a "b"\n[c] }';
    await space.succeed([
      "match",
      `classic:name=${name}`,
      "random",
      ...`--nodes 100 --pairs 3 --variant ${variant}`.split(" "),
    ]);
    await space.succeed("export --scores --clocks --out a.pdn.gz");
    const first = gunzipSync(readFileSync(space.path("a.pdn.gz"))).toString();
    expect(first).toContain('[White "a \\"b\\" [c] }"]');
    expect(await space.json("import a.pdn.gz a.pdn.gz")).toMatchObject({
      imported: 6,
      duplicates: 6,
      rejected: [],
    });
    expect(await space.succeed("export")).toBe(first);
  },
);

test("a file that was imported before leaves no trace, and a missing one is refused", async () => {
  const space = workspace();
  space.write("a.pdn", CLEAN);
  await space.succeed("import a.pdn");
  expect(await space.json("import a.pdn")).toMatchObject({ run: null, imported: 0, duplicates: 1 });
  expect(await space.refusal("import a.pdn b.pdn")).toContain("b.pdn: no such file");
  expect((await space.json("runs")).runs).toHaveLength(1);
});
