import { expect, test } from "vitest";
import { estimateElo } from "../../src/index.js";
import { ratingGroups } from "../../src/stats/ratings.js";
import { seededRandom } from "../support/arbitrary.js";
import { data } from "../support/data.js";

const id = (name) => name.charCodeAt(0);

function rate(meetings, anchor?) {
  const results = meetings.flatMap(({ first, second, wdl }) =>
    wdl.map((count, cell) => ({
      first: id(first),
      second: id(second),
      count,
      games: 1,
      points: 1 - cell / 2,
    })),
  );
  return ratingGroups(results, anchor && id(anchor)).map(({ ratings }) =>
    Object.fromEntries(ratings.map((rating) => [String.fromCharCode(rating.player), rating])),
  );
}

test.for(data("ratings"))("$id gives Ordo's ratings", (vector) => {
  const groups = rate(vector.results, vector.anchor);
  expect(groups).toHaveLength(vector.disconnected ? 2 : 1);
  for (const [name, elo] of Object.entries(vector.ratings ?? {})) {
    expect(groups[0][name]).toMatchObject({
      elo: expect.closeTo(elo, 2),
      bound: vector.bounds?.[name] ?? null,
    });
  }
});

test("two players get the Elo and the margin of their match", () => {
  const [{ A }] = rate([{ first: "A", second: "B", wdl: [730, 25_720, 470] }], "B");
  const { elo, eloLow, eloHigh } = estimateElo({ wins: 730, draws: 25_720, losses: 470 });
  expect([A.elo, A.margin]).toEqual([
    expect.closeTo(elo, 4),
    expect.closeTo((eloHigh - eloLow) / 2, 3),
  ]);
});

test("at 90% draws the margins hold the truth 95% of the time", () => {
  const random = seededRandom(12);
  const truth = { A: 0, B: 8, C: 20 };
  const meet = (first, second) => {
    const wins = 0.05 + 1 / (1 + 10 ** ((truth[second] - truth[first]) / 400)) - 0.5;
    const wdl = [0, 0, 0];
    for (let game = 0, draw; game < 1000; game++)
      wdl[(draw = random()) < wins ? 0 : draw < wins + 0.9 ? 1 : 2]++;
    return { first, second, wdl };
  };
  const lists = Array.from({ length: 500 }, () => rate([meet("A", "B"), meet("B", "C")], "A")[0]);
  const covered =
    lists.filter(({ C }) => Math.abs(C.elo - truth.C) <= C.margin).length / lists.length;
  expect(covered).toBeGreaterThan(0.92);
  expect(covered).toBeLessThan(0.98);
});

test("a group that swept another is not ranked with it", () => {
  const groups = rate([
    { first: "A", second: "B", wdl: [1, 5, 1] },
    { first: "C", second: "D", wdl: [2, 5, 1] },
    { first: "A", second: "C", wdl: [9, 0, 0] },
  ]);
  expect(groups.map((group) => Object.keys(group).toSorted().join(""))).toEqual(["AB", "CD"]);
});

test("a candidate that wins its whole gauntlet leaves one list, with bounds for the others", () => {
  const [group, ...others] = rate(
    ["B", "C"].map((second) => ({ first: "A", second, wdl: [10, 0, 0] })),
  );
  expect(others).toEqual([]);
  expect(group).toMatchObject({
    A: { elo: 0, margin: null },
    B: { bound: "atMost" },
    C: { bound: "atMost" },
  });
});

test("nothing but draws gives no margin", () => {
  expect(rate([{ first: "A", second: "B", wdl: [0, 50, 0] }])[0].A).toMatchObject({
    elo: 0,
    margin: null,
    reliable: false,
  });
});
