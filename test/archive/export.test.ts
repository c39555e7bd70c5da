import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { makeFen } from "../../src/index.js";
import { readGame } from "../../src/notation/pdn-reader.js";
import { scanText } from "../../src/notation/pdn-stream.js";
import { casesOf } from "../support/data.js";
import { played, stagedExecutor, stagedRun } from "../support/staged-run.js";
import { skipOnWindows } from "../support/system.js";
import { workspace } from "../support/workspace.js";

test.for(casesOf("pdn-write-tags"))("$id", async ({ input, expect: tags }) => {
  const space = workspace();
  const tc = { baseMs: 1000 * input.secondsPerGame, incrementMs: 1000 * input.incrementSeconds };
  await stagedRun(
    space.db,
    { pairs: 1, tc },
    stagedExecutor(1, (game) => played(game)),
  );
  expect(Object.fromEntries(scanText(await space.succeed("export"))[0].tags)).toEqual({
    ...tags,
    Event: "damarena match 1",
    Round: "1.1",
    White: "A",
    Black: "B",
    PlyCount: "1",
    Termination: "normal",
  });
});

test.for(casesOf("pdn-read"))("$id", ({ input, expect: expected }) => {
  const games = scanText(input.pdn).map((text) => readGame(text, "international").game);
  expect({ games: games.length, plies: games[0].plies, fen: makeFen(games[0].end) }).toEqual(
    expected,
  );
});

test.for([
  ["", 12],
  ["--engine C", 6],
  ["--result 1-1", 4],
  ["--termination time-forfeit --engine B", 2],
  ["--since 2031-03-07 --until 2031.03.07", 12],
  ["--since 2031-03-08", 0],
  ["--forfeits", 4],
])("the filter %j takes %i games", async ([filter, games]) => {
  const space = workspace();
  const ends = [{}, { winner: 0 }, { winner: 0, reason: "time-forfeit" }];
  const executor = stagedExecutor(1, (game) => played(game, ends[game.number >> 1]));
  await stagedRun(space.db, { kind: "gauntlet", engines: 3, pairs: 3 }, executor);
  expect((await space.json(`export ${filter} --out a.pdn`)).games).toBe(games);
  expect(scanText(space.read("a.pdn"))).toHaveLength(games);
});

test("an export that does not fit on the disk leaves the old file whole", async (context) => {
  skipOnWindows(context, "sh and ulimit");
  const space = workspace();
  await space.succeed("match random material --nodes 20 --pairs 100");
  space.write("out/a.pdn", "old");
  const { status, stderr } = await space.run("export --scores --out out/a.pdn --force", {
    prefix: "trap '' XFSZ; ulimit -f 100",
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining("not written")]);
  expect([readdirSync(space.path("out")), space.read("out/a.pdn")]).toEqual([["a.pdn"], "old"]);
  expect(await space.refusal("export --out results/damarena.sqlite")).toContain(
    "that is a database",
  );
});
