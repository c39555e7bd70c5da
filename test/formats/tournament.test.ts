import { expect, test } from "vitest";
import { played, stagedExecutor, stagedRun } from "../support/staged-run.js";
import { workspace } from "../support/workspace.js";

const meetings = ({ pairings }) =>
  pairings.map(({ first, second }) => `${first}${second}`).join(" ");
const seatsIn = ({ seats }) => [seats.white, seats.black];

test.for([
  ["gauntlet", "AB AC AD"],
  ["round-robin", "AB AC AD BC BD CD"],
])("a %s plays %s, all on the same openings", async ([kind, expected]) => {
  const executor = stagedExecutor(3, (game) => played(game));
  const report = await stagedRun(workspace().db, { kind, engines: 4, pairs: 3 }, executor);
  expect(meetings(report)).toBe(expected);
  expect(report.games).toBe(6 * report.pairings.length);
  expect(new Set(executor.scheduled.map(({ opening }) => opening)).size).toBe(3);
});

test("each pairing of a gauntlet stops at its own verdict", async () => {
  const executor = stagedExecutor(4, (game) =>
    played(game, { winner: game.pairing === 0 ? 0 : 2 }),
  );
  const sprt = { elo0: 0, elo1: 200, model: "logistic" };
  const report = await stagedRun(workspace().db, { kind: "gauntlet", engines: 3, sprt }, executor);
  expect(report.pairings.map((pairing) => pairing.sprt.verdict)).toEqual(["H1", "H0"]);
});

test("a knockout gives byes to the top seeds, and its winners go through", async () => {
  const executor = stagedExecutor(4, (game) =>
    played(game, { winner: Math.max(...seatsIn(game)) }),
  );
  const report = await stagedRun(
    workspace().db,
    { kind: "knockout", engines: 5, pairs: 2 },
    executor,
  );
  expect([meetings(report), report.winner]).toEqual(["DE AE BC CE", "E"]);
});

test.for([
  [7, { winner: "B", decidedBy: "sudden-death" }, 8],
  [-1, { winner: "A", decidedBy: "seeding" }, 10],
])("a level tie in which game %i is won ends as %j", async ([won, tie, games]) => {
  const executor = stagedExecutor(4, (game) =>
    played(game, { winner: game.number === won ? 1 : null }),
  );
  const report = await stagedRun(
    workspace().db,
    { kind: "knockout", pairs: 2, tieBreakPairs: 3 },
    executor,
  );
  expect(report).toMatchObject({ games, pairings: [{ tie }] });
});

test("a file describes a run, its paths start beside it, and flags override it", async () => {
  const space = workspace();
  space.write("night/weak.toml", "depth = 1");
  space.write("night/book.pdn", "32-28 * 31-27 * 33-29 *");
  space.write(
    "night/run.toml",
    '\ufeffengines = ["classic", "weak.toml", "random"]\r\npairs = 3\r\ntc = "60"\r\nbook = "book.pdn"\r\ntime-margin = 1\r\n[resign]\r\nscore = 400\r\n',
  );
  const text = await space.succeed("tournament --config night/run.toml --nodes 200 --games 4");
  expect(text).toMatch(/Cross table +Games +Score +1 +2 +3/);
  const { games, settings } = await space.json("report");
  expect(games).toBe(12);
  expect(settings).toMatchObject({
    timeMarginMs: 1000,
    adjudication: { resign: { score: 400 } },
    book: { size: 3 },
  });
  expect(settings.limit).toEqual({ nodes: 200 });
});

test.for([
  ["gauntlet classic", "a candidate and at least one opponent"],
  ["tournament classic random classic", 'two engines are called "classic"'],
  ["tournament classic random --format knockout --sprt 0,5", "needs a winner"],
  ["match classic random --variant frisian --book balanced", "is for international, not frisian"],
])("%s is refused before play", async ([command, message]) => {
  expect(await workspace().refusal(command)).toContain(message);
});
