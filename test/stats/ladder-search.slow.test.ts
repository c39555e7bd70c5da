// Rates simulated engines whose true rating is known.

import { expect, test } from "vitest";
import { deriveSeed } from "../../src/openings/seeds.js";
import { nextLadderStep } from "../../src/stats/ladder-search.js";

/** Twenty levels with uneven gaps of 130 to 210 Elo. */
const RATINGS = Array.from({ length: 20 }, (_, index) => 170 * index + (index % 2) * 40);
const TOP = RATINGS.at(-1);

/** The chances of a loss, a draw and a win. `draws` is the draw rate between equal engines. */
function chances(lead, draws) {
  const score = 1 / (1 + 10 ** (-lead / 400));
  const draw = draws * 4 * score * (1 - score);
  return [1 - score - draw / 2, draw, score - draw / 2];
}

function rateSimulated(truth, margin, draws, seed) {
  let count = 0;
  const points = ([loss, draw]) => {
    const drawn = deriveSeed(seed, count++) / 2 ** 32;
    return Number(drawn >= loss) + Number(drawn >= loss + draw);
  };
  const matches = [];
  for (;;) {
    const step = nextLadderStep(RATINGS, matches, margin);
    if (step.kind !== "play") return { ...step, games: count, runs: matches.length };
    const odds = chances(truth - RATINGS[step.level - 1], draws);
    const pentanomial = [0, 0, 0, 0, 0];
    for (let pair = 0; pair < step.pairs; pair++) pentanomial[points(odds) + points(odds)]++;
    matches.push({ level: step.level, pentanomial });
  }
}

/** The games that a match between equal engines needs for this 95% margin. */
function directGames(margin, draws) {
  const eloPerScore = 1600 / Math.LN10;
  return ((1.96 * eloPerScore) / margin) ** 2 * ((1 - draws) / 4);
}

const tries = (count, attempt) => Array.from({ length: count }, (_, seed) => attempt(seed));
const share = (list, holds) => list.filter(holds).length / list.length;

test.for([
  [50, 0.05],
  [50, 0.45],
  [25, 0.25],
  [80, 0.25],
])(
  "at a margin of %i and a draw rate of %f, a level gets its own rating in at most twice the games of a direct match",
  ([margin, draws]) => {
    const results = tries(300, (seed) => {
      const truth = RATINGS[seed % RATINGS.length];
      return { truth, ...rateSimulated(truth, margin, draws, seed) };
    });
    const isRight = (result) => Math.abs(result.rating - result.truth) <= result.margin;
    const isQuick = ({ games }) => games <= 2 * directGames(margin, draws);
    expect(share(results, (result) => result.margin <= margin)).toBe(1);
    expect(share(results, (result) => isRight(result) && isQuick(result))).toBeGreaterThanOrEqual(
      0.9,
    );
  },
);

test("an engine between two levels, or just beyond an end, gets its rating", () => {
  const results = tries(300, (seed) => {
    const truth = -150 + (seed * (TOP + 300)) / 299;
    return { truth, ...rateSimulated(truth, 50, 0.25, seed) };
  });
  const isRight = ({ rating, truth, margin }) => Math.abs(rating - truth) <= margin;
  expect(share(results, isRight)).toBeGreaterThanOrEqual(0.9);
});

test.for([
  ["above", TOP + 700, 20],
  ["above", TOP + 5000, 20],
  ["below", -700, 1],
  ["below", -5000, 1],
])("an engine far %s the ladder, at %i, soon gets a true bound", ([kind, truth, level]) => {
  for (const result of tries(30, (seed) => rateSimulated(truth, 20, 0.25, seed))) {
    expect(result).toMatchObject({ kind, level });
    const outwards = kind === "above" ? 1 : -1;
    expect(outwards * (result.bound - RATINGS[level - 1])).toBeGreaterThan(0);
    expect(outwards * (truth - result.bound)).toBeGreaterThan(0);
    expect(result.games).toBeLessThan(150);
  }
});

test("the search ends for an engine at the edge of the ladder's reach", () => {
  const kinds = tries(100, (seed) => rateSimulated(TOP + 300, 50, 0.25, seed).kind);
  expect(new Set(kinds)).toEqual(new Set(["rated", "above"]));
});
