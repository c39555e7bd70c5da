import { expect } from "vitest";
import { drawSwissRound } from "../../src/formats/rounds/swiss-draw.js";

/** The boards of each round, in an event where the lower seats tend to win. `onRound` sees each draw. */
export function swissEvent(seats, rounds, random, onRound = (_boards, _points) => {}) {
  let points = Array(seats).fill(0);
  const earlier = [];
  while (earlier.length < rounds) {
    const boards = drawSwissRound({ rounds, single: true, points, earlier });
    onRound(boards, points);
    const gains = Array(seats).fill(2);
    for (const { first, second } of boards) {
      gains[first] = Math.max(0, Math.min(2, Math.floor(3 * random() + (second - first) / seats)));
      gains[second] = 2 - gains[first];
    }
    points = points.map((own, seat) => own + gains[seat]);
    earlier.push(boards);
  }
  return earlier;
}

/** Checks that all play in each round and none meet twice. Returns the worst that any seat had. */
export function checkEvent(seats, rounds) {
  const colours = Array(seats).fill("");
  const met = new Set();
  for (const boards of rounds) {
    const seated = new Set(boards.flatMap(({ first, second }) => [first, second]));
    expect([boards.length, seated.size]).toEqual([seats >> 1, 2 * (seats >> 1)]);
    for (const { first, second } of boards) {
      met.add(Math.min(first, second) * seats + Math.max(first, second));
      colours[first] += "w";
      colours[second] += "b";
    }
  }
  expect(met.size).toBe(rounds.length * (seats >> 1));
  const worst = (measure) => Math.max(...colours.map(measure));
  return {
    excess: worst((own) => Math.abs(own.length - 2 * own.replaceAll("b", "").length)),
    longestRun: worst((own) =>
      Math.max(0, ...(own.match(/w+|b+/g) ?? []).map(({ length }) => length)),
    ),
    byes: worst((own) => rounds.length - own.length),
  };
}
