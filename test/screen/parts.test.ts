import { expect, test } from "vitest";
import { streamOf } from "../../scripts/measure-screen/simulation.js";
import { limitFrom, LIMIT_SETTINGS, makeLimit } from "../../src/engines/limit.js";
import { quickGames, startingPhase } from "../../src/formats/screen.js";
import { screenLimit } from "../../src/game/screen-limit.js";
import { parseAssignments, read, table } from "../../src/input/values.js";
import { readShippedBook } from "../../src/openings/find-book.js";
import { runOutcome } from "../../src/results/outcome.js";
import { screenSummaryOf } from "../../src/results/screen/report.js";
import { decisionByResults } from "../../src/results/screen/tally.js";
import { watchProgress } from "../../src/run/progress.js";
import { defineSprt } from "../../src/stats/sprt.js";
import { contentHash } from "../../src/system/content-hash.js";
import { draftOf, fileOf } from "../../src/web/client/lab/draft.js";

const limit = (text) => limitFrom(read(table(LIMIT_SETTINGS), parseAssignments(text)));

test.for([
  ["nodes=10000", "nodes=10000", "nodes=2000", "nodes=2000"],
  ["nodes=20000", "nodes=14000", "nodes=4000", "nodes=2800"],
  ["nodes=2000", "nodes=1000", "nodes=1000", "nodes=500"],
  ["nodes=100", "nodes=100", "nodes=100", "nodes=100"],
  ["depth=9", "depth=8", "depth=7", "depth=6"],
  ["depth=6", "depth=4", "depth=5", "depth=3"],
  ["depth=2", "depth=1", "depth=2", "depth=1"],
  ["tc=10+0.1", "tc=40/20", "tc=2+0.02", "tc=40/4"],
  ["movetime=0.01", "movetime=0.1", "movetime=0.004", "movetime=0.04"],
  ["depth=8", "nodes=10000", "depth=8", "nodes=10000"],
  ["depth=3", "depth=60,nodes=10000", "depth=3", "depth=60,nodes=10000"],
  ["depth=9,nodes=5000", "depth=9,tc=10", "depth=7,nodes=1000", "depth=7,tc=2"],
  ["nodes=10000", "tc=10", "nodes=2000", "tc=2"],
])("%s against %s is screened at %s against %s", ([one, other, ...expected]) => {
  const quick = [screenLimit(limit(one), limit(other)), screenLimit(limit(other), limit(one))];
  expect(quick.map(makeLimit)).toEqual(expected);
});

const hash = contentHash(readShippedBook("closed").bytes);
const RUN = { book: { name: "closed", hash, size: 100 }, variant: "international", seed: 1 };

test.for([
  [[32, 0, 0], "opening"],
  [[9, 20, 3], "opening"],
  [[8, 20, 4], "middlegame"],
  [[1, 1, 12], "ending"],
  [[1, 0, 0], "opening"],
  [[0, 0, 0], "ending"],
])("after first differences of %j, quick games start in the %s", ([counts, phase]) => {
  const [opening, middlegame, ending] = counts;
  expect(startingPhase(RUN, { opening, middlegame, ending })).toBe(phase);
});

test("quick games keep to a user's own book, and to the book of another variant", () => {
  const late = { opening: 0, middlegame: 0, ending: 20 };
  expect(startingPhase({ ...RUN, book: { name: "mine.pdn" } }, late)).toBe("opening");
  expect(startingPhase({ ...RUN, book: { name: "closed", hash: "other" } }, late)).toBe("opening");
  expect(startingPhase({ ...RUN, variant: "frisian" }, late)).toBe("opening");
});

test("quick games take the openings that full-limit games would reach last", () => {
  const schedule = quickGames(RUN, (pair) => `opening ${pair}`);
  const pairing = { number: 0, round: 0, first: 0, second: 1 };
  expect([0, 1, 2].map((number) => schedule(pairing, number, undefined))).toMatchObject([
    { opening: "opening 99", seats: { white: 0, black: 1 }, quick: true },
    { opening: "opening 99", seats: { white: 1, black: 0 } },
    { opening: "opening 98", seats: { white: 0, black: 1 } },
  ]);
  expect(schedule(pairing, 80, { start: "ending" }).opening).toMatch(/^\[FEN /);
});

test.for([
  ["0,10", [0, 60, 200, 20, 0], 0, "screened-out"],
  ["0,10", [0, 20, 200, 70, 0], 0, "promising"],
  ["0,10", [0, 40, 200, 40, 0], 0, undefined],
  ["0,10", [0, 2000, 4000, 2000, 0], 0, "screened-out"],
  ["-10,0", [0, 2000, 4000, 2000, 0], 0, "promising"],
  ["-10,0", [0, 80, 200, 20, 0], 0, "screened-out"],
  ["0,100", [19, 0, 0, 0, 0], 0, undefined],
  ["0,100", [19, 0, 80, 0, 0], 80, undefined],
  ["0,100", [19, 0, 81, 0, 0], 81, "undecided"],
])("with bounds %s, pairs %j of which %i are the same give %s", (row) => {
  const [bounds, pentanomial, identicalPairs, verdict] = row;
  const [elo0, elo1] = bounds.split(",").map(Number);
  const decision = decisionByResults({ pentanomial, identicalPairs }, defineSprt({ elo0, elo1 }));
  expect(decision?.verdict).toBe(verdict);
});

test("among pairings, screened out ranks after failed and before inconclusive", () => {
  const pairing = (verdict, screen = "promising") => ({
    sprt: { verdict },
    screen: { verdict: screen },
    dependsOnForfeits: false,
    unequalLimits: null,
    identical: false,
  });
  const dropped = pairing("inconclusive", "screened-out");
  expect(runOutcome("finished", [dropped, pairing("H0")])).toBe("failed");
  expect(runOutcome("finished", [pairing("inconclusive"), dropped])).toBe("screened-out");
  expect(runOutcome("finished", [pairing("inconclusive")])).toBe("inconclusive");
  expect(
    screenSummaryOf([
      { verdict: "promising", games: 10, seconds: 3 },
      { verdict: "screened-out", games: 40, seconds: 2 },
    ]),
  ).toEqual({ verdict: "screened-out", games: 50, seconds: 3 });
});

test("the speed of full-limit games is measured from the first screen that let a pairing through", () => {
  const screens = [
    { verdict: null, seconds: 30 },
    { verdict: "screened-out", seconds: 2 },
    { verdict: "promising", seconds: 10 },
    { verdict: "undecided", seconds: 20 },
  ];
  const ledger = { storedSinceOpened: 0, run: { seconds: 0 }, tallies: new Map() };
  const progress = watchProgress(ledger, {});
  Object.assign(ledger, { storedSinceOpened: 100, run: { seconds: 30 } });
  for (const [pairing, screen] of screens.entries()) ledger.tallies.set(pairing, { screen });
  expect(progress().gamesPerSecond).toBe(5);
});

test("the lab's form keeps a screen, and writes it only beside an SPRT", () => {
  const draft = draftOf('engines = ["a", "b"]\nnodes = 500\nsprt = "0,5"\nscreen = true\n');
  expect(draft.stages).toMatchObject([{ screen: true }]);
  expect(draftOf(fileOf(draft))).toEqual(draft);
  const stages = [{ ...draft.stages[0], lengthKey: "games", length: "100" }];
  expect(fileOf({ ...draft, stages })).not.toContain("screen");
});

test("the benchmark weighs one gain in five, and says which kinds of change its stream has", () => {
  const change = (nElo, passes) => ({
    nElo,
    plain: { passes, cost: 100 },
    screened: { passes, cost: 10 + 100 * passes },
    loose: { passes: 0.75 * passes, cost: 50 },
  });
  const changes = [change(20, 1), change(30, 1), change(0, 0), change(-20, 0)];
  const sprt = defineSprt({ elo0: 0, elo1: 10 });
  expect(streamOf(changes, sprt)).toEqual({
    mix: [2, 1, 1],
    screened: { cost: expect.closeTo(0.3), falsePasses: 0, lostGains: 0 },
    loose: { cost: expect.closeTo(0.5), falsePasses: 0, lostGains: expect.closeTo(0.25) },
  });
  expect(streamOf(changes.toSpliced(2, 1), sprt).mix).toEqual([2, 0, 1]);
});

test("the books of the later phases stay the same, because a resumed screen reads them again", () => {
  const hashes = ["middlegame", "ending"].map((name) => contentHash(readShippedBook(name).bytes));
  expect(hashes.map((each) => each.slice(0, 12))).toEqual(["07651aa1ab57", "46899a599e86"]);
});
