import { expect, test } from "vitest";
import { bandsOf, tellingPairs } from "../../src/analysis/books/bands.js";

const pairsOf = (opening, counts) =>
  counts.flatMap((count, points) =>
    Array.from({ length: count }, (_, index) => ({ opening, points, beganDrawn: index % 4 > 0 })),
  );

test("each band has its own pairs and their normalized Elo, and a lead is never split", () => {
  const played = [...pairsOf("sharp", [0, 0, 60, 60, 0]), ...pairsOf("level", [0, 20, 160, 20, 0])];
  const leads = new Map([
    ["level", 5],
    ["sharp", 50],
  ]);
  // A pair scores 0.625 on average, with a deviation of 0.125, which is one deviation above level.
  const nElo = 800 / Math.LN10 / Math.SQRT2;
  expect(bandsOf(played, leads)).toEqual([
    {
      leastLead: 5,
      mostLead: 5,
      pairs: 200,
      drawn: 120,
      oneSided: 40,
      nElo: expect.closeTo(0, 6),
      margin: expect.closeTo(34, 0),
    },
    {
      leastLead: 50,
      mostLead: 50,
      pairs: 120,
      drawn: 45,
      oneSided: 15,
      nElo: expect.closeTo(nElo, 0),
      margin: expect.closeTo(44, 0),
    },
  ]);
});

test("a lopsided band has the margin of its own distribution", () => {
  // If a share p of the pairs has a win, the lead is sqrt(p / (1 - p)) deviations. At 0.9, that
  // changes 16.67 times as fast as p, whose standard error is 0.3 / sqrt(1000).
  const margin = (1.96 * (800 / Math.LN10 / Math.SQRT2) * 16.67 * 0.3) / Math.sqrt(1000);
  expect(bandsOf(pairsOf("sharp", [0, 0, 100, 900, 0]), new Map())).toMatchObject([
    { margin: expect.closeTo(margin, 0) },
  ]);
});

test("only pairings with a clear leader tell anything, and their points are the leader's", () => {
  const [behind, close] = [pairsOf("a", [4, 12, 5, 0, 0]), pairsOf("b", [0, 10, 5, 20, 0])];
  expect(tellingPairs([behind, close]).map(({ points }) => points)).toEqual(
    behind.map(({ points }) => 4 - points),
  );
});

test("a band whose pairs are nearly all alike has no estimate, and no pairs make no band", () => {
  expect(bandsOf(pairsOf("dead", [0, 0, 99, 1, 0]), new Map())).toMatchObject([
    { nElo: null, margin: null },
  ]);
  expect(bandsOf([], new Map())).toEqual([]);
});
