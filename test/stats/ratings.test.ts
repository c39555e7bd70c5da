import { expect, test } from "vitest";
import { estimateElo } from "../../src/index.js";
import { normalProbability } from "../../src/stats/elo.js";
import { ratingGroups } from "../../src/stats/ratings.js";
import { seededRandom } from "../support/arbitrary.js";
import { data } from "../support/data.js";

/** The margin of one game between equals that might have been decisive: 1.96 × ½ point, at ¼ point per 173.7 Elo. */
const ONE_DRAW = (1.959964 * 2 * 400) / Math.LN10;

const id = (name) => name.charCodeAt(0);

function resultsOf(meetings) {
  return meetings.flatMap(({ first, second, wdl }) =>
    wdl.map((count, cell) => ({
      first: id(first),
      second: id(second),
      count,
      games: 1,
      points: 1 - cell / 2,
    })),
  );
}

function rate(meetings, anchor?) {
  return ratingGroups(resultsOf(meetings), anchor && id(anchor)).map(({ ratings }) =>
    Object.fromEntries(ratings.map((rating) => [String.fromCharCode(rating.player), rating])),
  );
}

test.for(data("ratings"))("$id gives Ordo's ratings", (vector) => {
  const groups = rate(vector.results, vector.anchor);
  expect(groups).toHaveLength(vector.disconnected ? 2 : 1);
  for (const [name, elo] of Object.entries(vector.ratings ?? {})) {
    // For a perfect scorer Ordo gives the point of even odds, which is no bound. It sets the rank.
    const bound = vector.bounds?.[name] ?? null;
    const close = { elo: expect.closeTo(elo, 2) };
    expect(groups[0][name]).toMatchObject({ bound, ...(bound ? {} : close) });
  }
  const ordo = vector.ratings ?? {};
  expect(Object.keys(groups[0]).filter((name) => name in ordo)).toEqual(
    Object.keys(ordo).toSorted((a, b) => ordo[b] - ordo[a]),
  );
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

test("two wins of two bound the lead where they have a chance of 5%, from either side", () => {
  const games = [
    { first: "A", second: "B", wdl: [2, 0, 0] },
    { first: "B", second: "C", wdl: [0, 1, 0] },
  ];
  const [fromB] = rate(games, "B");
  // A score of √0.05 is -216.2 Elo.
  expect(fromB.A).toMatchObject({ elo: expect.closeTo(-216.2, 1), bound: "atLeast" });
  expect(Object.keys(fromB)[0]).toBe("A");
  // Against C, the doubt about B comes on top.
  expect(rate(games, "C")[0].A.elo).toBeCloseTo(-216.2 - ONE_DRAW, 0);
  const [fromA] = rate(games, "A");
  expect(fromA).toMatchObject({
    A: { elo: 0, bound: null },
    B: { bound: "atMost", margin: null },
    C: { bound: "atMost", margin: null },
  });
  expect(fromA.B.elo).toBeCloseTo(216.2, 1);
  expect(fromA.C.elo).toBeCloseTo(216.2 + ONE_DRAW, 0);
});

test("nothing but draws gives about the margin of the likelihood interval", () => {
  // Fifty draws do not reject a share of wins of 1 - exp(-1.96² / 100), which is 13.1 Elo.
  const { margin, reliable } = rate([{ first: "A", second: "B", wdl: [0, 50, 0] }], "B")[0].A;
  expect([margin, reliable]).toEqual([expect.closeTo(13.4, 0), false]);
});

test("one draw does not pass on the margin of a well-measured opponent, to a player or a group", () => {
  const [{ A, C, D }] = rate(
    [
      { first: "A", second: "B", wdl: [100, 100, 100] },
      { first: "A", second: "C", wdl: [0, 1, 0] },
      { first: "C", second: "D", wdl: [100, 100, 100] },
    ],
    "B",
  );
  expect(A).toMatchObject({ margin: expect.closeTo(32.1, 1), reliable: true });
  for (const player of [C, D])
    expect(player).toMatchObject({ margin: expect.closeTo(ONE_DRAW, 0), reliable: false });
});

// Where every link has as many wins as losses and no draws, the variance of a gap is the electrical
// resistance between its players, which textbooks give for these shapes.
const SHAPES = {
  ring: {
    links: (n) => Array.from({ length: n }, (_, i) => [i, (i + 1) % n]),
    resistance: (n, i) => (i * (n - i)) / n,
  },
  "gauntlet of ten": {
    links: (n) =>
      Array.from({ length: 10 * (n - 10) }, (_, i) => [i % 10, 10 + Math.floor(i / 10)]),
    resistance: (n, i) => (i < 10 ? 2 / (n - 10) : (n - 1) / (10 * (n - 10))),
  },
};

test.for([
  ["ring", 100, 1e-5],
  ["ring", 600, 0.1],
  ["gauntlet of ten", 100, 1e-5],
  ["gauntlet of ten", 600, 0.01],
])("the margins in a %s of %i players are right to within %f", ([shape, players, error]) => {
  const { links, resistance } = SHAPES[shape];
  const results = links(players).flatMap(([first, second]) =>
    [0, 1].map((points) => ({ first, second, count: 10, games: 1, points })),
  );
  const { ratings } = ratingGroups(results, 0)[0];
  const errors = ratings
    .filter(({ player }) => player > 0)
    .map(({ player, margin }) => margin / (ONE_DRAW * Math.sqrt(resistance(players, player) / 20)))
    .map((ratio) => Math.abs(ratio - 1));
  expect(errors).toHaveLength(players - 1);
  expect(Math.max(...errors)).toBeLessThan(error);
});

const chancesOf = (meetings, names, anchor?) =>
  ratingGroups(resultsOf(meetings), anchor && id(anchor))[0].chances(names.split("").map(id));

test("the chance of being stronger comes from the gap's own error, whoever is the anchor", () => {
  // B and C know each other well, and A hardly: both have margins of over 140 Elo against A.
  const games = [
    { first: "A", second: "B", wdl: [11, 0, 11] },
    { first: "C", second: "B", wdl: [120, 800, 80] },
  ];
  expect(rate(games, "A")[0].C.margin).toBeGreaterThan(140);
  // 52% is 13.905 Elo. The points vary by 49.6, so the error is √49.6 / 249.6 × 173.72 = 4.9016 Elo,
  // and 2.8368 errors are 99.772%.
  for (const anchor of ["A", "B", undefined]) {
    expect(chancesOf(games, "ABC", anchor)).toEqual([
      [],
      [{ chance: expect.closeTo(0.5, 5), reliable: true }],
      [
        // √(4.9016² + 173.72² / 5.5) = 74.236, and 0.1873 errors are 57.43%.
        { chance: expect.closeTo(0.5743, 4), reliable: true },
        { chance: expect.closeTo(0.99772, 5), reliable: true },
      ],
    ]);
  }
});

test("among players who all met, each chance agrees with the margin against that player", () => {
  const games = [
    { first: "A", second: "B", wdl: [30, 200, 20] },
    { first: "A", second: "C", wdl: [12, 10, 15] },
    { first: "B", second: "C", wdl: [5, 400, 9] },
    { first: "C", second: "D", wdl: [1, 1, 0] },
    { first: "B", second: "D", wdl: [0, 2, 0] },
  ];
  const cells = chancesOf(games, "ABCD").flatMap((row, one) =>
    row.map((cell, other) => [cell, rate(games, "ABCD"[other])[0]["ABCD"[one]]]),
  );
  expect(cells.map(([{ reliable }]) => reliable)).toEqual([true, true, true, false, false, false]);
  for (const [{ chance }, { elo, margin }] of cells)
    expect(chance).toBeCloseTo(normalProbability((1.959964 * elo) / margin), 5);
});

test("a perfect scorer has no chance to give", () => {
  const games = [
    { first: "A", second: "B", wdl: [3, 0, 0] },
    { first: "B", second: "C", wdl: [0, 1, 0] },
  ];
  expect(chancesOf(games, "ABC")).toEqual([
    [],
    [null],
    [null, { chance: expect.closeTo(0.5, 5), reliable: false }],
  ]);
});

test("between equals, a chance over 95% or under 5% comes one time in ten", () => {
  const random = seededRandom(5);
  const meet = (first, second, games) => {
    const wdl = [0, 0, 0];
    for (let game = 0, draw; game < games; game++)
      wdl[(draw = random()) < 0.1 ? 0 : draw < 0.9 ? 1 : 2]++;
    return { first, second, wdl };
  };
  const chances = Array.from({ length: 500 }, () => {
    const games = [meet("A", "B", 100), meet("A", "C", 100), meet("B", "C", 600)];
    return chancesOf(games, "BC", "A")[1][0].chance;
  });
  const share = chances.filter((chance) => Math.abs(chance - 0.5) > 0.45).length / chances.length;
  expect(share).toBeGreaterThan(0.07);
  expect(share).toBeLessThan(0.13);
});
