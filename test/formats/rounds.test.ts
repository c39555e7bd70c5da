import fc from "fast-check";
import { expect, test } from "vitest";
import { bergerRound } from "../../src/formats/rounds/berger.js";
import { drawSwissRound } from "../../src/formats/rounds/swiss-draw.js";
import { placesOf, pointFigures, tieBreakCriteria } from "../../src/stats/tie-breaks.js";
import { seededRandom } from "../support/arbitrary.js";
import { checkEvent, swissEvent } from "../support/rounds.js";
import { played, stagedExecutor, stagedRun } from "../support/staged-run.js";
import { workspace } from "../support/workspace.js";

const written = (boards) =>
  boards.map(({ first, second }) => `${first + 1}-${second + 1}`).join(" ");

test("the rounds for six are those of the Berger table in FIDE's handbook", () => {
  expect([0, 1, 2, 3, 4, 5].map((round) => written(bergerRound(6, round)))).toEqual([
    "1-6 2-5 3-4",
    "6-4 5-3 1-2",
    "2-6 3-1 4-5",
    "6-5 1-4 2-3",
    "3-6 4-2 5-1",
    "6-1 5-2 4-3",
  ]);
});

test("from 2 to 100 engines, all meet once in a Berger cycle, with even colours", () => {
  for (let seats = 2; seats <= 100; seats++) {
    const length = seats - 1 + (seats % 2);
    const rounds = Array.from({ length }, (_, round) => bergerRound(seats, round));
    const { excess, longestRun, byes } = checkEvent(seats, rounds);
    expect({ excess, byes, runs: longestRun <= 2 }).toEqual({
      excess: 1 - (seats % 2),
      byes: seats % 2,
      runs: true,
    });
  }
});

test("a Swiss event has no rematch and no second bye, up to the last round that there can be", () => {
  const event = fc.tuple(fc.integer({ min: 2, max: 14 }), fc.nat(), fc.nat());
  fc.assert(
    fc.property(event, ([seats, fewer, seed]) => {
      const rounds = seats - 1 - (fewer % 3 === 0 ? fewer % (seats - 1) : 0);
      expect(checkEvent(seats, swissEvent(seats, rounds, seededRandom(seed))).byes).toBeLessThan(2);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test("a Swiss round folds each score group, keeps colours even, and gives the bye to the last", () => {
  const first = drawSwissRound({ rounds: 3, single: true, points: Array(9).fill(0), earlier: [] });
  expect(written(first)).toBe("1-5 6-2 3-7 8-4");
  // Numbers 1 to 4 have won, and 9 has had the bye. 1 and 3 had White, and 2 and 4 Black.
  const second = drawSwissRound({
    rounds: 3,
    single: true,
    points: [2, 2, 2, 2, 0, 0, 0, 0, 2],
    earlier: [first],
  });
  expect(written(second)).toBe("4-1 2-3 5-9 7-6");
});

/** From lines such as `0 1 2`: two players, and the points of the first in their game. */
function recordsOf(players, games, byes = []) {
  const records = Array.from({ length: players }, (_, player) => ({
    meetings: [],
    byePoints: byes.includes(player) ? 2 : 0,
  }));
  for (const [one, other, points] of games.map((game) => game.split(" ").map(Number))) {
    records[one].meetings.push({ opponent: other, points });
    records[other].meetings.push({ opponent: one, points: 2 - points });
  }
  return records;
}

function ranked(records, tieBreaks) {
  const figures = pointFigures(records);
  return placesOf(
    [...records.keys()],
    [(player) => figures[player].points, ...tieBreakCriteria(records, tieBreaks)],
  );
}

// Worked out on paper. Round 1: 0 beats 2, 1 draws 3, bye 4. Round 2: 4 beats 0, 2 beats 1, bye 3.
// Round 3: 3 draws 4, 0 draws 1, bye 2. The points are 3, 2, 4, 4 and 5.
const SWISS = recordsOf(5, ["0 2 2", "1 3 1", "4 0 2", "2 1 2", "3 4 1", "0 1 1"], [2, 3, 4]);

test("Buchholz and Sonneborn-Berger leave a bye out, but count those of opponents", () => {
  expect(pointFigures(SWISS).map(Object.values)).toEqual([
    [3, 4 + 5 + 2, 2 * 4 + 2],
    [2, 4 + 4 + 3, 4 + 3],
    [4, 3 + 2, 2 * 2],
    [4, 2 + 5, 2 + 5],
    [5, 3 + 4, 2 * 3 + 4],
  ]);
  expect(ranked(SWISS, ["buchholz"])).toEqual([[4], [3], [2], [0], [1]]);
  // 2 and 3 have not met.
  expect(ranked(SWISS, ["direct"])).toEqual([[4], [2, 3], [0], [1]]);
});

test("the order of the tie-breaks decides between those who are level", () => {
  // 0 has 6 points, 1 and 2 have 4, and 3 and 4 have 3. 1 beat 2, but 2 beat the winner.
  const games = [
    "0 1 2",
    "0 2 0",
    "0 3 2",
    "0 4 2",
    "1 2 2",
    "1 3 1",
    "1 4 1",
    "2 3 1",
    "2 4 1",
    "3 4 1",
  ];
  const records = recordsOf(5, games);
  expect(pointFigures(records).map(({ sonnebornBerger }) => sonnebornBerger)).toEqual([
    20, 14, 18, 11, 11,
  ]);
  expect(ranked(records, ["sonneborn-berger", "direct"])).toEqual([[0], [2], [1], [3, 4]]);
  expect(ranked(records, ["direct", "sonneborn-berger"])).toEqual([[0], [1], [2], [3, 4]]);
});

test("a round begins only when the one before is over, and the lower seat's wins make the standings", async () => {
  const executor = stagedExecutor(4, (game) =>
    played(game, { winner: Math.min(game.seats.white, game.seats.black) }),
  );
  const report = await stagedRun(
    workspace().db,
    { kind: "berger", engines: 5, single: true, rounds: 10 },
    executor,
  );
  const rounds = executor.scheduled.map(({ pairing }) => Math.floor(pairing / 2));
  expect(rounds).toEqual(rounds.toSorted((a, b) => a - b));
  expect(report.standings.map(({ name, points, games }) => `${name} ${points}/${games}`)).toEqual([
    "A 16/8",
    "B 12/8",
    "C 8/8",
    "D 4/8",
    "E 0/8",
  ]);
  expect(report).toMatchObject({ games: 20, winner: "A", uncounted: { waiting: 0 } });
  expect(report.rounds[0]).toEqual({ round: 1, pairings: [0, 1], bye: "A" });
});
