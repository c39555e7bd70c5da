// The ways in which programs write a game's variant, result, captures and scores.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { importGames } from "../../src/archive/import.js";
import { withSearches } from "../../src/archive/imported-searches.js";
import { exportGames } from "../../src/export/export-games.js";
import { unpackSearches } from "../../src/game/searches.js";
import { fingerprintOfGame } from "../../src/notation/pdn-fingerprint.js";
import { gamesOf } from "../../src/store/games.js";
import { mergeInto } from "../../src/store/merge.js";
import { allRuns } from "../../src/store/runs.js";
import { openSqlite } from "../../src/store/sqlite.js";
import { withStore } from "../../src/store/store.js";
import { trainingGames } from "../../src/tuning/training-games.js";
import { gameView } from "../../src/web/replay/game-view.js";
import { ROOT, workspace } from "../support/workspace.js";

const importText = (store, text) =>
  importGames(store, { files: [workspace().write("a.pdn", text)], variant: "international" });

/** Imports the text, and then its export. */
function imported(text) {
  return withStore(workspace().db, "create", async (store) => {
    const { rejected } = await importText(store, text);
    const pdn = Buffer.concat([...exportGames(store, allRuns(store), {}).pieces]).toString();
    const games = [...gamesOf(store, 1)];
    expect((await importText(store, pdn)).duplicates).toBe(games.length);
    return { games, pdn, reason: rejected[0]?.reason };
  });
}

test.for([
  ['[GameType "20"] [Variant "Antidraughts"]', "losing"],
  ['[Variant "Losing Draughts"]', "losing"],
  ['[GameType "20,W,10,10,N2,0"] [Variant "Standard"]', "international"],
  ['[Variant "King Priority"]', "king-priority"],
  ['[Variant "bt"]', "breakthrough"],
  ['[GameType "40"] [Variant "From Position"]', "frisian"],
])("%s is %s", async ([tags, variant]) => {
  expect((await imported(`${tags} 32-28 *`)).games).toMatchObject([{ variant }]);
});

test.for(['[GameType "97"]', '[Variant "Frysk!"]'])(
  "%s is frysk, from its own start",
  async (tag) => {
    expect((await imported(`${tag} 46-41 *`)).games).toMatchObject([
      { variant: "frysk", fen: null },
    ]);
  },
);

test.for([
  ['[GameType "20"] [Variant "Russian"]', 'Variant "Russian" is not a game'],
  ['[GameType "20,W,8,8,A0,0"]', "another board"],
  ['[GameType "40,W,10,8,N2,0"]', "another board"],
  ['[GameType "98"] [Variant "killer"]', "its GameType says losing, but its Variant says killer"],
])("%s is rejected", async ([tags, reason]) => {
  expect((await imported(`${tags} 32-28 *`)).reason).toContain(reason);
});

test.for([
  ...["1+ - 1-", "1- - 1+", "1 1/2 - 1/2", "1/2 - 1 1/2", "1½-½", "1.01-0.99", "0.98-1.02"].map(
    (written) => [written, "1-1"],
  ),
  ["0-0", "*"],
])("the result %s counts as %s, and is exported as written", async ([written, result]) => {
  const tag = `[Result "${written}"]`;
  const { games, pdn } = await imported(
    `${tag} 31-26 *\n${tag} 31-27 ${written}\n1. 32-28 ${written}\n[Result "*"] 33-29 ${written}`,
  );
  expect(games).toMatchObject(Array.from({ length: 4 }, () => ({ result, plies: 1 })));
  expect(pdn.match(/\[Result.*/g)).toEqual([tag, tag, tag, tag]);
});

test.for([
  ["47x36x42x29x19x31", "47x38x24x13x36"],
  ["47x36x14x29x31x42", "47x38x20x9x36"],
  ["47x36x42x29x19x14", undefined],
])("%s, which lists the pieces taken, is %s", async ([written, moves]) => {
  const { games } = await imported(`[FEN "W:WK47:B14,19,29,31,42"] ${written} *`);
  expect(games[0]?.moves).toBe(moves);
});

test("games with neither tags nor results are told apart by their numbering", async () => {
  const { games } = await imported("1.32-28\n1... 18-23\n2.38-32 12-18\n1.33-28 17-21\n");
  expect(games.map(({ plies }) => plies)).toEqual([4, 2]);
});

// The fingerprints are those that version 0.1.0 stores for these texts.
test.for([
  ["32-28 0-0", "-553894962890514454"],
  ['[Result "1+ - 1-"] 31-27 *', "-6895701324299336223"],
  ['[Result "1.01-0.99"] 31-26 1-1', "6677730799311304636"],
  ["32-28 1 1/2-1/2", "6114738448691135488"],
  ['[Variant "Standard"] [Result "4-6"] 32-28 *', "-7106295923902267815"],
])("%s is known again in a database of version 0.1.0", async ([text, fingerprint]) => {
  await withStore(workspace().db, "create", async (store) => {
    await importText(store, "31-26 *");
    store.sql("UPDATE games SET fingerprint = ?").run(BigInt(fingerprint));
    expect(await importText(store, text)).toMatchObject({ imported: 0, duplicates: 1 });
  });
});

// Version 0.1.0 did not know these names, and stored the games as international with these tags and fingerprints.
test.for([
  [
    '[GameType "20"] [Variant "Antidraughts"] 32-28 1-0',
    { GameType: "20", Variant: "Antidraughts", Result: "2-0" },
    6632808917935284533n,
  ],
  ['[Variant "bt"] 32-28 *', { Variant: "bt", Result: "*", GameType: "20" }, 7220905595921162279n],
])(
  "%s is known again after a database of version 0.1.0 is merged or upgraded",
  async ([text, tags, fingerprint]) => {
    expect(fingerprintOfGame(Object.entries(tags), "32-28")).toBe(fingerprint);
    const sample = join(ROOT, "test/data/formats/0.1.0/results/damarena.sqlite.gz");
    const old = workspace().write("old.sqlite", gunzipSync(readFileSync(sample)));
    const merged = workspace().db;
    const db = openSqlite(old);
    const { changes } = db
      .prepare(
        `UPDATE games SET tags = ?, moves = '32-28', plies = 1, fen = NULL, variant = 'international'
       WHERE id = (SELECT min(id) FROM games WHERE tags IS NOT NULL)`,
      )
      .run(JSON.stringify(Object.entries(tags)));
    db.close();
    expect(changes).toBe(1);
    await withStore(merged, "create", (target) =>
      withStore(old, "read", (source) => mergeInto(target, source)),
    );
    for (const file of [merged, old]) {
      const report = await withStore(file, "write", (store) => importText(store, text));
      expect(report).toMatchObject({ imported: 0, duplicates: 1 });
    }
  },
);

test("exported scores and times reach a fit and the plots as the played ones do", async () => {
  const space = workspace();
  // The second opening leaves a forced move, which has no score.
  space.write("book.pdn", "32-28 18-23 *\n32-28 19-23 *");
  await space.succeed("match classic material --nodes 200 --pairs 2 --book book.pdn");
  await withStore(space.db, "create", async (store) => {
    const [played] = allRuns(store);
    const seen = (run, timed) =>
      [...trainingGames(store, { runs: [run], variant: "international" })].map((game) => ({
        ...game,
        searches: unpackSearches(game.searches).map((one) => (timed ? one : { ...one, timeMs: 0 })),
      }));
    const plotted = (run) =>
      [...gamesOf(store, run.id)].map((game) =>
        gameView(store, run, game).searches.map(({ score }) => score),
      );
    for (const clocks of [false, true]) {
      const pdn = Buffer.concat([
        ...exportGames(store, [played], { scores: true, clocks }).pieces,
      ]).toString();
      const { run } = await importText(store, pdn.replaceAll("damarena match", `${clocks}`));
      const copy = allRuns(store).find(({ id }) => id === run);
      expect(seen(copy, clocks)).toEqual(seen(played, clocks));
      expect(plotted(copy)).toEqual(plotted(played));
    }
    expect(seen(played, false)).toHaveLength(4);
  });
});

test("another program's scores, whose side is unknown, stay comments", async () => {
  const { games } = await imported("32-28 {[%eval 0.10]} 18-23 {[%eval 0.12]} 1-1");
  expect(withSearches(games[0]).searches).toBeNull();
});
