import { expect, test } from "vitest";
import { verdictStatus } from "../../src/cli/playing/verdict-status.js";
import { summaryOf } from "../../src/results/summary.js";
import { describeRun } from "../../src/results/wording/description.js";
import { eloRows, eloText, scorePercent } from "../../src/results/wording/figures.js";
import { remarks } from "../../src/results/wording/run.js";
import { verdictWords } from "../../src/results/wording/verdict.js";
import type { Counts } from "../../src/stats/counts.js";
import { eloFields } from "../../src/stats/elo.js";
import { gamesOf } from "../../src/store/games.js";
import { findRun } from "../../src/store/runs.js";
import { withStore } from "../../src/store/store.js";
import { gamePage } from "../../src/web/game-views.js";
import { played, stagedExecutor, stagedRun } from "../support/staged-run.js";
import { workspace } from "../support/workspace.js";

const SPRT = { sprt: { elo0: 0, elo1: 200, model: "logistic" }, maxFaultRate: 100 };
const GAUNTLET = { ...SPRT, kind: "gauntlet", engines: 3 };

const staged = (db, choices, ending) =>
  stagedRun(
    db,
    choices,
    stagedExecutor(1, (game) => played(game, ending(game))),
  );
const crash = () => ({ winner: 0, reason: "crash" });
const order = (report) =>
  describeRun(report)
    .crossTable.slice(1)
    .map(([, name]) => (typeof name === "string" ? name : name.text))
    .join("");

test.for<[string, object, (game) => object, string, number]>([
  ["a match won", SPRT, () => ({ winner: 0 }), "passed", 0],
  ["a match lost", SPRT, () => ({ winner: 1 }), "failed", 3],
  ["a short match", { ...SPRT, pairs: 1 }, () => ({ winner: 0 }), "inconclusive", 4],
  ["a match of crashes", SPRT, crash, "decided by forfeits", 5],
  ["crashes without a test", { pairs: 9, maxFaultRate: 100 }, crash, "decided by forfeits", 5],
  [
    "a tie won by one crash",
    { kind: "knockout", pairs: 3 },
    ({ number }) => (number === 0 ? crash() : {}),
    "decided by forfeits",
    5,
  ],
  ["a gauntlet of one", { ...GAUNTLET, engines: 2 }, () => ({ winner: 0 }), "passed", 0],
  ["a gauntlet won", GAUNTLET, () => ({ winner: 0 }), "passed", 0],
  ["a gauntlet half lost", GAUNTLET, ({ pairing }) => ({ winner: 2 * pairing }), "failed", 3],
  ["a gauntlet of crashes", GAUNTLET, crash, "decided by forfeits", 5],
])("%s has one verdict everywhere", async ([, choices, ending, words, status]) => {
  const { db } = workspace();
  const report = await staged(db, choices, ending);
  const summary = await withStore(db, "read", (store) => summaryOf(store, findRun(store)));
  expect([verdictWords(report).text, verdictWords(summary).text]).toEqual([words, words]);
  expect(describeRun(report).conclusion).toMatch(new RegExp(`^${words}`, "i"));
  expect(verdictStatus(report)).toBe(status);
});

test("a forfeit in the last game fails the run, and a plain resume does not clear it", async () => {
  const { db } = workspace();
  const last = ({ number }) => (number === 3 ? crash() : {});
  const failed = {
    status: "failed",
    failure: "forfeits",
    games: 4,
    error: expect.stringContaining("1 of 4 games"),
  };
  expect(await staged(db, { pairs: 2, maxFaultRate: 0 }, last)).toMatchObject(failed);
  expect(await staged(db, null, last)).toMatchObject(failed);
});

test("a test that is stopped by forfeits as it crosses its bound has not passed", async () => {
  const { games } = await staged(workspace().db, SPRT, () => ({ winner: 0 }));
  const report = await staged(workspace().db, { ...SPRT, maxFaultRate: 0 }, ({ number }) =>
    number === games - 1 ? crash() : { winner: 0 },
  );
  expect(report).toMatchObject({ status: "failed", pairings: [{ sprt: { verdict: "H1" } }] });
  expect(verdictStatus(report)).not.toBe(0);
  expect(describeRun(report).conclusion).not.toContain("Passed");
});

test("the forfeit that stops a run can be found, although it is not counted", async () => {
  const { db } = workspace();
  const report = await staged(db, { pairs: 5, maxFaultRate: 0 }, crash);
  expect(report).toMatchObject({ games: 0, uncounted: { waiting: 1 } });
  expect([...remarks(report, {})].map(({ text }) => text).join(" ")).toContain("--forfeits");
  await withStore(db, "read", async (store) => {
    expect(findRun(store).failure).toBe("forfeits");
    const [game, ...others] = gamesOf(store, 1, { forfeits: true });
    expect([game.reason, others]).toEqual(["crash", []]);
    expect([...gamesOf(store, 1, { termination: game.termination })]).toHaveLength(1);
    expect([...gamesOf(store, 1)]).toEqual([]);
    expect(await gamePage(store, findRun(store), {})).toMatchObject({ games: [], unlisted: 1 });
    expect((await gamePage(store, findRun(store), { uncounted: true })).games).toMatchObject([
      { ending: expect.stringContaining("not counted") },
    ]);
  });
});

test("the winner of a knockout stands first, and the loser of the final second", async () => {
  // A beats D and then B by one game. B sweeps C, and has much the best score.
  const report = await staged(
    workspace().db,
    { kind: "knockout", engines: 4, pairs: 3 },
    ({ pairing, number }) => (pairing === 1 ? { winner: 1 } : { winner: number === 0 ? 0 : null }),
  );
  expect([report.winner, order(report)]).toEqual(["A", "ABDC"]);
});

test("a gauntlet's candidate stands above an opponent that it beat, whatever its total", async () => {
  const report = await staged(
    workspace().db,
    { kind: "gauntlet", engines: 3, pairs: 3 },
    ({ pairing, number }) => (pairing === 1 ? { winner: 2 } : { winner: number === 0 ? 0 : null }),
  );
  expect(order(report)).toBe("CAB");
});

test.for<[Counts, RegExp]>([
  // One pair: the likelihood bound is a score of exp(-1.96² / 2).
  [{ pentanomial: [1, 0, 0, 0, 0] }, /^at most \+30[67]\.\d$/],
  [{ pentanomial: [0, 0, 0, 0, 1] }, /^at least -30[67]\.\d$/],
  // Two games: a score of √0.05.
  [{ wins: 2, draws: 0, losses: 0 }, /^at least -216\.2$/],
  [{ wins: 1e6, draws: 20, losses: 0 }, /^at least \+1199$/],
  // A score of 199 in 200 is a measurement, but its interval runs off the scale.
  [{ wins: 99, draws: 1, losses: 0 }, /^\+919\.\d \(at least \+\d+\.\d\)$/],
])("the Elo of %j is given as a bound", ([counts, text]) => {
  expect(eloText({ ...counts, ...eloFields(counts) })).toMatch(text);
});

test("a report has no figure that its results do not support", async () => {
  const { db } = workspace();
  const [swept] = (await staged(db, { pairs: 5 }, () => ({ winner: 0 }))).pairings;
  expect(swept).toMatchObject({ elo: null, eloHigh: null, nElo: null, los: null });
  expect(eloText(swept)).toBe(`at least +${swept.eloLow.toFixed(1)}`);

  // Twenty level pairs do not rule out that 9% of all pairs are won twice: exp(-1.96² / 40) is 0.908.
  const [level] = (await staged(db, { pairs: 20 }, () => ({}))).pairings;
  expect(level).toMatchObject({ elo: expect.closeTo(0), nElo: null, los: null });
  expect(level.eloHigh).toBeCloseTo(32, 0);
});

test("a report after a test has the estimate that is corrected for its stop", async () => {
  const choices = { sprt: { ...SPRT.sprt, elo1: 50 } };
  const report = await staged(workspace().db, choices, ({ number }) => ({
    winner: [0, 0, 1, null, 0, null, 0][number % 7],
  }));
  const [{ pentanomial, elo, sprt }] = report.pairings;
  expect(sprt.verdict).toBe("H1");
  expect(elo).toBe(eloFields({ pentanomial }, sprt).elo);
  expect(elo).toBeLessThan(eloFields({ pentanomial }).elo);
});

test("rounding makes nothing certain or perfect", () => {
  const counts = { wins: 5000, draws: 100, losses: 100 };
  expect(eloRows({ ...counts, ...eloFields(counts) })[0][1]).toContain("LOS >99.9%");
  expect(scorePercent({ wins: 5000, draws: 1, losses: 0 })).toBe(">99.9%");
  expect(scorePercent({ wins: 0, draws: 1, losses: 5000 })).toBe("<0.1%");
  expect(scorePercent({ wins: 5000, draws: 0, losses: 0 })).toBe("100.0%");
});
