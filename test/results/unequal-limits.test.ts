import { expect, test } from "vitest";
import { verdictStatus } from "../../src/cli/playing/verdict-status.js";
import { packSearches } from "../../src/game/searches.js";
import { runOutcome } from "../../src/results/outcome.js";
import { storedReport } from "../../src/results/report.js";
import { summaryOf } from "../../src/results/summary.js";
import { describeRun } from "../../src/results/wording/description.js";
import { remarks } from "../../src/results/wording/run.js";
import { findRun } from "../../src/store/runs.js";
import { withStore } from "../../src/store/store.js";
import { verdictOn } from "../../src/tuning/verify.js";
import { verdictOf } from "../../src/web/overview.js";
import { played, stagedExecutor, stagedRun } from "../support/staged-run.js";
import { workspace } from "../support/workspace.js";

const SPRT = { sprt: { elo0: 0, elo1: 200, model: "logistic" } };
const NODES = { ...SPRT, nodes: 1000 };
const MOVETIME = { ...SPRT, protocol: "hub", movetime: 0.01 };
const CLOCK = { ...SPRT, protocol: "hub", tc: { baseMs: 20, incrementMs: 0 } };
const PERIODS = { ...SPRT, protocol: "hub", tc: { moves: 10, baseMs: 100, incrementMs: 0 } };

/** An engine whose every `nth` move is forced, and whose other searches are all `search`. */
const searching =
  (search, nth = 5) =>
  (move) =>
    move % nth === 0 ? { depth: 1, nodes: 1, timeMs: 0 } : { depth: 6, timeMs: 1, ...search };
const nodes = (count, nth?) => searching({ nodes: count }, nth);
const time = (timeMs) => searching({ timeMs });

/** The engine in the seat `winner` wins every game. Each engine gives the search of its nth move. */
function staged(db, choices, engines, { winner = 0, ...from } = {}) {
  const finish = (game) => {
    const result = played(game, { winner });
    // The staged opening has one ply, so Black moves first.
    const seats = [game.seats.black, game.seats.white];
    const searches = Array.from({ length: 60 }, (_, ply) => engines[seats[ply % 2]](ply >> 1));
    return { ...result, ...from, record: { ...result.record, searches: packSearches(searches) } };
  };
  return stagedRun(db, choices, stagedExecutor(1, finish));
}

test.for<[string, object, unknown[], string | null]>([
  ["20 times the nodes", NODES, [nodes(20_000), nodes(1000)], "nodes"],
  ["half as many nodes again", NODES, [nodes(1500), nodes(1000)], "nodes"],
  ["a tenth more nodes", NODES, [nodes(1100), nodes(1000)], null],
  ["both overrunning by half", NODES, [nodes(1500, 10), nodes(1500, 3)], null],
  ["both overrunning 40 times", NODES, [nodes(40_000, 10), nodes(40_000, 3)], null],
  ["twice the opponent's overrun", NODES, [nodes(3000), nodes(1500)], "nodes"],
  ["an opponent that uses few nodes", NODES, [nodes(1000), nodes(10)], null],
  ["a first depth", { ...SPRT, nodes: 1 }, [searching({ depth: 1, nodes: 60 }), nodes(1)], null],
  ["one ply too deep", { ...SPRT, depth: 5 }, [nodes(1), searching({ depth: 5 })], "depth"],
  ["five times the move time", MOVETIME, [time(50), time(10)], "time"],
  ["one stall in each game", MOVETIME, [(move) => ({ timeMs: move ? 10 : 100 }), time(1)], null],
  ["the margin of a short clock", CLOCK, [time(4.5), time(0.5)], "time"],
  [
    "stalls on a short clock",
    CLOCK,
    [(move) => ({ timeMs: move % 10 ? 0.5 : 40 }), time(0.5)],
    null,
  ],
  [
    "a built-in engine that gets no core",
    { ...MOVETIME, protocol: "builtin" },
    [time(50), time(1)],
    null,
  ],
  ["all the time of each period", PERIODS, [() => ({ timeMs: 10 }), time(1)], null],
])("a win with %s", async ([, choices, engines, limit]) => {
  const { outcome, pairings } = await staged(workspace().db, choices, engines);
  expect([outcome, pairings[0].unequalLimits]).toMatchObject(
    limit === null ? ["passed", null] : ["unequal-limits", { engine: "A", limit }],
  );
});

const CHEATING = [nodes(20_000), nodes(1000), nodes(1000)];

test.for<[string, object]>([
  ["a test", NODES],
  ["a match without a test", { nodes: 1000, pairs: 9 }],
  ["a gauntlet", { ...NODES, kind: "gauntlet", engines: 3 }],
  ["a knockout", { nodes: 1000, kind: "knockout", pairs: 1 }],
  ["an event of single games", { nodes: 1000, kind: "swiss", rounds: 1, single: true }],
])("%s has the same verdict everywhere", async ([, choices]) => {
  const { db } = workspace();
  const report = await staged(db, choices, CHEATING);
  const summary = await withStore(db, "read", (store) => summaryOf(store, findRun(store)));
  expect([report.outcome, summary.outcome]).toEqual(["unequal-limits", "unequal-limits"]);
  expect([verdictStatus(report), verdictOn(report).keep]).toEqual([5, false]);
  expect(verdictOf(report).headline).toMatch(/^Unequal limits/);
  expect(describeRun(report).conclusion).toMatch(/^Unequal limits/);
  expect([...remarks(report, {})][0].text).toContain(
    "A typically searched 20.0 times its limit of nodes",
  );
});

test("only an overrun by the engine that the result favours spoils it", async () => {
  const outcome = async (engines, winner) =>
    (await staged(workspace().db, NODES, engines, { winner })).outcome;
  const byTheBase = CHEATING.slice(0, 2).toReversed();
  expect(await outcome(CHEATING, 1)).toBe("failed");
  expect(await outcome(byTheBase, 0)).toBe("passed");
  expect(await outcome(byTheBase, 1)).toBe("unequal-limits");
  const open = await staged(workspace().db, { ...NODES, pairs: 1 }, CHEATING);
  expect(open.outcome).toBe("inconclusive");
});

test("the time that a slow worker adds to the clocks is no overrun", async () => {
  const worker = { name: "slow", timeFactor: 5 };
  const report = await staged(workspace().db, MOVETIME, [time(50), time(1)], { worker });
  expect(report.outcome).toBe("passed");
});

test.for([
  [20_000, "unequal-limits"],
  [1000, "passed"],
])("an earlier release's totals of %d nodes a search are %s", async ([count, outcome]) => {
  const space = workspace();
  await staged(space.db, NODES, [nodes(count), nodes(1000)]);
  space.query(`UPDATE pairings SET tally = json_remove(tally,
    '$.effort.first.overruns', '$.effort.second.overruns', '$.identicalPairs')`);
  const report = await withStore(space.db, "read", (store) => storedReport(store, findRun(store)));
  expect(report).toMatchObject({ outcome, pairings: [{ identicalPairs: null }] });
});

test("the outcomes of a run's pairings are ranked", () => {
  const fair = { sprt: null, dependsOnForfeits: false, unequalLimits: null, identical: false };
  const pairings = [
    { dependsOnForfeits: true },
    { unequalLimits: {} },
    { sprt: { verdict: "H0" } },
    { sprt: { verdict: "inconclusive" } },
    { identical: true },
    { sprt: { verdict: "H1" } },
  ].map((pairing) => ({ ...fair, ...pairing }));
  expect(
    pairings.map((_, from) => runOutcome("finished", pairings.slice(from).toReversed())),
  ).toEqual(["forfeits", "unequal-limits", "failed", "inconclusive", "identical", "passed"]);
});
