import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { InputError, makePdn, readPdn, writePdn } from "../../src/index.js";
import { workspace } from "../support/workspace.js";

async function all(games) {
  const list = [];
  for await (const game of games) list.push(game);
  return list;
}

const THREE = `[White "Anna"]
[Result "1-0"]
{a classic} 1. 32-28! 19-23 (1... 18-23) 2. 28x19 1-0

[White "Bart"]
1. 32-28 19-23
2. 33-29 *

[White "Cas"]
[FEN "B:W32:B19"]
1... 19-23 *
`;

test("games are read as data, and a bad one is reported with its place", async () => {
  const file = workspace().write("three.pdn", THREE);
  const faults = [];
  const [first, last] = await all(readPdn(file, { onRejected: (fault) => faults.push(fault) }));
  expect(first).toMatchObject({
    tags: { White: "Anna", Result: "2-0" },
    variant: "international",
    moves: ["32-28", "19-23", "28x19"],
    result: "2-0",
    annotations: [
      { ply: 0, kind: "comment", text: "a classic" },
      { ply: 1, kind: "glyph", text: "!" },
      { ply: 2, kind: "variation", text: "(1... 18-23)" },
    ],
  });
  expect(last).toMatchObject({ fen: "B:W32:B19", moves: ["19-23"], result: "*" });
  expect(faults).toEqual([{ file, game: 2, line: 7, reason: expect.stringMatching(/^move 2: /) }]);
  await expect(all(readPdn(file))).rejects.toThrow(`${file}:7: game 2, move 2: `);
});

test("what is written is read back the same, gzipped too", async () => {
  const space = workspace();
  const read = () => readPdn(space.write("three.pdn", THREE), { onRejected: () => {} });
  expect(await writePdn(space.path("out.pdn.gz"), read())).toBe(2);
  expect(await all(readPdn(space.path("out.pdn.gz")))).toEqual(await all(read()));
});

test("a game's own fields override its tags, and text stays text", () => {
  const tags = { White: 'A "B"]\n[Black', Result: "0-2", Variant: "killer" };
  const annotations = [{ ply: 1, kind: "comment", text: "} 19-23 {" }];
  expect(
    makePdn({ tags, variant: "international", result: "2-0", moves: ["32-28"], annotations }),
  ).toBe(
    '[White "A \\"B\\"] [Black"]\n[Result "2-0"]\n[GameType "20"]\n\n1. 32-28 {) 19-23 (} *\n\n',
  );
});

test.each([
  [{ moves: ["32-28", "32-27"] }, /^move 1: /],
  [{ moves: ["32-28 19-23"] }, /^move 1: /],
  [{ moves: "32-28" }, /^moves: expected a list/],
  [{ moves: [], fen: "W:W99" }, /99/],
  [{ moves: [], tags: { "A]": "x" } }, /^tags: /],
  [{ moves: [], annotations: [{ ply: 1, kind: "comment", text: "" }] }, /after the last move/],
  [
    { moves: ["32-28"], annotations: [{ ply: 1, kind: "variation", text: "(31-27) 19-23" }] },
    /is not a variation/,
  ],
])("a game that would be bad PDN is refused: %j", (game, message) => {
  expect(() => makePdn(game)).toThrow(InputError);
  expect(() => makePdn(game)).toThrow(message);
});

test("a bad game or a signal leaves the file as it was", async () => {
  const space = workspace();
  const file = space.write("out.pdn", "old");
  await expect(
    writePdn(file, [{ moves: [] }, { moves: ["1-2"] }], { force: true }),
  ).rejects.toThrow(/^game 2: /);

  const stop = new AbortController();
  function* endless() {
    for (let count = 0; ; count++) {
      if (count === 3) stop.abort("enough");
      yield { moves: ["32-28"] };
    }
  }
  await expect(writePdn(file, endless(), { force: true, signal: stop.signal })).rejects.toBe(
    "enough",
  );
  expect([readdirSync(space.folder), space.read("out.pdn")]).toEqual([["out.pdn"], "old"]);
});

test("a file is replaced only with force, and never by the games that are read from it", async () => {
  const space = workspace();
  const file = space.write("three.pdn", THREE);
  await expect(writePdn(file, [])).rejects.toThrow("exists; force replaces it");
  const games = readPdn(file, { onRejected: () => {} });
  await expect(writePdn(file, games, { force: true })).rejects.toThrow("that is an input");
  expect(space.read("three.pdn")).toBe(THREE);
  await writePdn(file, [], { force: true });
  expect(space.read("three.pdn")).toBe("");
});

test("reading stops at a signal, and nothing is written to standard output", async () => {
  const file = workspace().write("three.pdn", THREE);
  await expect(all(readPdn(file, { signal: AbortSignal.abort("no") }))).rejects.toBe("no");
  await expect(writePdn("-", [])).rejects.toThrow(/^file: /);
});
