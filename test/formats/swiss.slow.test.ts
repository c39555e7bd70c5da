import { expect, test } from "vitest";
import { readReport } from "../../src/index.js";
import { serveSite } from "../support/site.js";
import { played, stagedExecutor, stagedRun } from "../support/staged-run.js";
import { workspace } from "../support/workspace.js";

const EVENT = { kind: "swiss", engines: 7, pairs: 2, rounds: 4 };

const boardsOf = ({ pairings }) => pairings.map(({ first, second }) => first + second).join(" ");
const pointsOf = ({ standings }) => standings.map(({ name, points }) => name + points).join(" ");

/** The higher seat wins every game. Play stops when so many games have been asked for. */
function play(db, choices, games = Infinity) {
  const stop = new AbortController();
  const executor = stagedExecutor(1, (game) =>
    executor.scheduled.length > games
      ? stop.abort()
      : played(game, { winner: Math.max(game.seats.white, game.seats.black) }),
  );
  return stagedRun(db, choices, executor, { signal: stop.signal });
}

test.for([
  [{ single: true, pairs: undefined }, 2],
  [{ pairs: 1 }, 4],
  [{ pairs: 2 }, 8],
] as const)("with %o a bye is worth a won meeting, %i points", async ([length, meeting]) => {
  const space = workspace();
  const { rounds, standings } = await play(space.db, { ...EVENT, ...length });
  // The last seed is the strongest engine, and has the first bye.
  expect(rounds[0].bye).toBe("G");
  expect(standings[0]).toMatchObject({ name: "G", points: 4 * meeting });
  expect(await space.succeed("report")).toContain(`bye ${meeting}`);
});

test("an event of the earlier release resumes to its own pairings, with byes of 2 points", async () => {
  const space = workspace();
  await play(space.db, EVENT, 0);
  space.query("UPDATE runs SET settings = json_remove(settings, '$.byePoints')");
  await play(space.db, undefined, 12 + 4);
  // That release stored a board only with its first game.
  space.query("DELETE FROM pairings WHERE tally ->> 'stored' = 0");
  const { games, rounds } = await space.json("report");
  expect([games, rounds[1].pairings.length, rounds[1].bye]).toEqual([16, 2, null]);
  expect(await space.succeed("report --format csv")).toMatch(/,bye 2,\?\r?\n/);

  // These are what that release gives for the same results.
  const report = await play(space.db, undefined);
  expect(boardsOf(report)).toBe("AD EB CF DE GF AB EG FB DC GD FE AC");
  expect(pointsOf(report)).toBe("G26 F24 E16 D16 B10 C10 A2");
});

test("readers and a resume take a round's boards from the database, and so do its copies", async () => {
  const space = workspace();
  expect(boardsOf(await play(space.db, EVENT, 0))).toBe("AD EB CF");
  // No draw would give these boards.
  space.query(`UPDATE pairings SET tally = json_set(tally,
    '$.seats.first', 2 * pairing + 1, '$.seats.second', 2 * pairing + 2)`);
  await space.succeed("db backup copy.sqlite");
  await stagedRun(space.path("merged.sqlite"), { pairs: 1 }, stagedExecutor(1, played));
  await space.succeed("db merge copy.sqlite --db merged.sqlite");
  for (const db of [space.db, space.path("copy.sqlite"), space.path("merged.sqlite")])
    expect(boardsOf(await readReport({ db }))).toBe("BC DE FG");
  expect(boardsOf(await play(space.db, undefined))).toMatch(/^BC DE FG /);

  await space.succeed("runs delete 1");
  expect(space.query("SELECT * FROM pairings")).toEqual([]);
});

test("a stop abandons the draw of a large field, and readers do not make it", async () => {
  const space = workspace();
  const engines = Array.from({ length: 1000 }, (_, seat) => `e${seat}`);
  const stop = new AbortController();
  const executor = stagedExecutor(1, played);
  // A timer gets its turn during the draw only if that is on another thread.
  executor.ready = async () => void setTimeout(() => stop.abort());
  const report = await stagedRun(space.db, { ...EVENT, engines }, executor, {
    signal: stop.signal,
  });
  expect(report).toMatchObject({ status: "interrupted", error: null, rounds: [] });
  expect((await space.json("report")).rounds).toEqual([]);
  expect(await space.succeed("report")).toContain("It is unfinished");
  const view = await (await fetch(`${await serveSite(space)}api/runs/1`)).json();
  expect(view.rounds).toEqual([]);
});

test("a short event has no rating list, and a long one has", async () => {
  const space = workspace();
  await play(space.db, { ...EVENT, rounds: 2 });
  const site = await serveSite(space);
  const get = async (path) => (await fetch(`${site}api/${path}`)).json();
  expect((await get("runs/1")).ratings).toBeNull();
  expect((await get("ratings")).rows).toEqual([]);
  expect(await space.json("ratings")).toMatchObject({ informative: false });
  const text = await space.succeed("ratings");
  expect(text).toContain("These games are too few");
  expect(text).not.toMatch(/at most|at least|0\.0/);

  const mixed = stagedExecutor(4, (game) =>
    played(game, { winner: [game.seats.white, null, null][game.number % 3] }),
  );
  await stagedRun(space.db, { ...EVENT, pairs: 30 }, mixed);
  expect((await get("runs/2")).ratings.groups).toMatchObject([{ length: 1 + 7 }]);
});
