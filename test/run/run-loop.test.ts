import { setImmediate } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { openSqlite } from "../../src/store/sqlite.js";
import { played, stagedExecutor, stagedRun } from "../support/staged-run.js";
import { workspace } from "../support/workspace.js";

const pairOf = ({ number }) => Math.floor(number / 2);

test("pairs are joined and tested in schedule order, however late the early ones finish", async () => {
  const sprt = { elo0: 0, elo1: 200, model: "logistic" };
  // The first pairs are slow losses. Counted on arrival, the quick wins after them would pass the test.
  const outcome = (game) => played(game, { winner: pairOf(game) < 8 ? 1 : 0 });
  const inOrder = await stagedRun(workspace().db, { sprt }, stagedExecutor(1, outcome));

  let release;
  const released = new Promise((resolve) => (release = resolve));
  const racing = stagedExecutor(32, async (game) => {
    if (pairOf(game) === 60) release();
    await (pairOf(game) < 8 ? released : setImmediate());
    return outcome(game);
  });
  const space = workspace();
  const raced = await stagedRun(space.db, { sprt }, racing);

  expect(inOrder.pairings[0]).toMatchObject({
    pentanomial: [5, 0, 0, 0, 0],
    sprt: { verdict: "H0", pairs: 5 },
  });
  expect(raced.pairings).toEqual(inOrder.pairings);
  expect(space.query("SELECT standing, count(*) AS games FROM games GROUP BY 1")).toEqual([
    { standing: "counted", games: 10 },
    { standing: "surplus", games: racing.scheduled.length - 10 },
  ]);
  expect(raced.uncounted.surplus).toBe(racing.scheduled.length - 10);
});

test("a test that reaches its length without a crossing is inconclusive", async () => {
  const report = await stagedRun(
    workspace().db,
    { sprt: { elo0: 0, elo1: 5 }, pairs: 20 },
    stagedExecutor(3, (game) => played(game)),
  );
  expect(report).toMatchObject({
    status: "finished",
    games: 40,
    pairings: [{ sprt: { verdict: "inconclusive" } }],
  });
});

test("a pair that replays even one game is no evidence, and a run of them ends the test", async () => {
  const executor = stagedExecutor(4, (game) =>
    played(game, {
      winner: 0,
      play: game.number % 2 === 0 ? `opening ${pairOf(game) % 3}` : `new ${game.number}`,
    }),
  );
  const report = await stagedRun(workspace().db, { sprt: { elo0: 0, elo1: 5 } }, executor);
  expect(report.pairings[0]).toMatchObject({
    pentanomial: [0, 0, 0, 0, 3],
    replays: 16,
    outOfNewGames: true,
    sprt: { verdict: "inconclusive" },
  });
});

test("an occasional replay is left out, and play goes on", async () => {
  const executor = stagedExecutor(2, (game) =>
    played(game, { play: pairOf(game) % 2 === 0 ? "same" : `new ${game.number}` }),
  );
  const report = await stagedRun(workspace().db, { pairs: 50 }, executor);
  expect(report).toMatchObject({
    games: 52,
    uncounted: { replays: 48 },
    pairings: [{ outOfNewGames: false }],
  });
});

test("a resume plays exactly the missing games, and joins the others to their partners", async () => {
  const space = workspace();
  const outcome = (game) => played(game, { winner: [0, null, 1][game.number % 3] });
  const unbroken = stagedExecutor(8, outcome);
  const expected = await stagedRun(workspace().db, { games: 10 }, unbroken);

  const finished = [1, 2, 4, 6, 8];
  const controller = new AbortController();
  const broken = stagedExecutor(8, (game, stopped) =>
    finished.includes(game.number + 1) ? outcome(game) : stopped,
  );
  const onCommit = (ledger) => ledger.tallies.get(0).stored === 5 && controller.abort();
  const before = await stagedRun(space.db, { games: 10 }, broken, {
    signal: controller.signal,
    onCommit,
  });
  expect(before).toMatchObject({ status: "interrupted", games: 2, uncounted: { waiting: 3 } });

  const rest = stagedExecutor(8, outcome);
  const after = await stagedRun(space.db, null, rest);
  expect(rest.scheduled).toEqual(
    unbroken.scheduled.filter(({ number }) => [3, 5, 7, 9, 10].includes(number + 1)),
  );
  expect(after).toMatchObject({ status: "finished", games: 10, pairings: expected.pairings });
  expect((await space.succeed("export")).match(/\[Round .*/g)).toHaveLength(10);
  expect(space.storedGames()).toBe(10);

  const nothing = stagedExecutor(8, outcome);
  await stagedRun(space.db, null, nothing);
  expect(nothing.scheduled).toEqual([]);
});

test("games are held while another program locks the database, and none is lost", async () => {
  const space = workspace();
  let other;
  const executor = stagedExecutor(2, (game) => {
    if (game.number === 6) other = openSqlite(space.db).exec("BEGIN IMMEDIATE");
    return played(game);
  });
  const warnings = [];
  const onWarning = (message) => {
    warnings.push(message);
    other.close();
  };
  expect(await stagedRun(space.db, { pairs: 20 }, executor, { onWarning })).toMatchObject({
    status: "finished",
    games: 40,
  });
  expect(warnings).toEqual([expect.stringContaining("is locked")]);
  expect(executor.scheduled).toHaveLength(40);
});

test("a stop while the database is locked is an interruption, not a failure", async () => {
  const space = workspace();
  const controller = new AbortController();
  const executor = stagedExecutor(2, (game) => {
    if (game.number === 6) {
      const other = openSqlite(space.db).exec("BEGIN IMMEDIATE");
      onTestFinished(() => void other.close());
    }
    return played(game);
  });
  const hooks = { signal: controller.signal, onWarning: () => controller.abort() };
  expect(await stagedRun(space.db, { pairs: 20 }, executor, hooks)).toMatchObject({
    status: "interrupted",
    error: null,
  });
});

test("play never runs far ahead of a game that does not end", async () => {
  const controller = new AbortController();
  const executor = stagedExecutor(2, (game, stopped) =>
    game.number === 0 ? stopped : played(game),
  );
  const onCommit = (ledger) =>
    ledger.tallies.get(0).stored === executor.scheduled.length - 1 && controller.abort();
  await stagedRun(workspace().db, { pairs: 100_000 }, executor, {
    signal: controller.signal,
    onCommit,
  });
  expect(executor.scheduled.length).toBeLessThan(100);
});
