import { expect, test } from "vitest";
import { estimateElo, InputError } from "../../src/index.js";
import { seededRandom } from "../support/arbitrary.js";

test("no games give no estimate", () => {
  expect(estimateElo({ pentanomial: [0, 0, 0, 0, 0] })).toBeNull();
});

test.for([
  [[0, 4, 500, 5, 0], false],
  [[0, 5, 500, 5, 0], true],
  [[0, 0, 0, 50, 0], false],
])("the usual interval of %j is reliable: %s", ([pentanomial, reliable]) => {
  expect(estimateElo({ pentanomial }).reliable).toBe(reliable);
});

test("a perfect score has a bound, and no other figure", () => {
  // Ten wins have a chance of 5% at an expected score of 0.05 ** 0.1, which is 182.7 Elo.
  const none = { elo: null, nElo: null, los: null };
  expect(estimateElo({ wins: 10, draws: 0, losses: 0 })).toMatchObject({
    ...none,
    eloLow: expect.closeTo(182.7, 1),
    eloHigh: null,
    likelihoodHigh: null,
  });
  expect(estimateElo({ wins: 0, draws: 0, losses: 10 })).toMatchObject({
    ...none,
    eloLow: null,
    eloHigh: expect.closeTo(-182.7, 1),
    likelihoodLow: null,
  });
});

test("the estimate is corrected only once the test has reached a bound", () => {
  const sprt = { elo0: 0, elo1: 5 };
  const open = { pentanomial: [5, 162, 1043, 195, 4] } as const;
  expect(estimateElo(open, sprt)).toEqual(estimateElo(open));

  const passed = { pentanomial: [40, 1500, 10_000, 1685, 40] } as const;
  const [plain, corrected] = [estimateElo(passed), estimateElo(passed, sprt)];
  expect(corrected.elo).toBeLessThan(plain.elo - 0.1);
  expect(corrected.eloLow).toBeLessThan(plain.eloLow - 0.1);
  expect(corrected.los).toBeLessThan(plain.los);

  const mirrored = estimateElo(
    { pentanomial: [40, 1685, 10_000, 1500, 40] },
    { elo0: -5, elo1: 0 },
  );
  expect(mirrored.elo + corrected.elo).toBeCloseTo(0, 4);
  expect(mirrored.eloHigh + corrected.eloLow).toBeCloseTo(0, 4);
});

test.for([[[2, 7, 45, 38, 102]], [[102, 38, 45, 7, 2]], [[2e6, 7e6, 45e6, 38e6, 102e6]]])(
  "far outside the bounds, the correction of %j is small beside the interval",
  ([pentanomial]) => {
    const plain = estimateElo({ pentanomial });
    const corrected = estimateElo({ pentanomial }, { elo0: 0, elo1: 5 });
    for (const field of ["elo", "eloLow", "eloHigh"])
      expect(Math.abs(corrected[field] - plain[field])).toBeLessThan(
        (plain.eloHigh - plain.eloLow) / 50,
      );
  },
);

test("the two intervals agree on large counts", () => {
  const { eloLow, eloHigh, likelihoodLow, likelihoodHigh } = estimateElo({
    pentanomial: [605, 3816, 6399, 3651, 583],
  });
  expect(likelihoodLow).toBeCloseTo(eloLow, 1);
  expect(likelihoodHigh).toBeCloseTo(eloHigh, 1);
});

test("on 20 pairs at 99% draws only the likelihood interval holds the truth", () => {
  const random = seededRandom(5);
  const truth = 2;
  const wins = 0.005 + (1 / (1 + 10 ** (-truth / 400)) - 0.5);
  const game = (draw = random()) => (draw < 0.99 ? 1 : draw < 0.99 + wins ? 2 : 0);
  let [usual, likelihood] = [0, 0];
  for (let match = 0; match < 400; match++) {
    const pentanomial = [0, 0, 0, 0, 0];
    for (let pair = 0; pair < 20; pair++) pentanomial[game() + game()]++;
    const estimate = estimateElo({ pentanomial });
    usual += Number(estimate.eloLow <= truth && truth <= estimate.eloHigh);
    likelihood += Number(estimate.likelihoodLow <= truth && truth <= estimate.likelihoodHigh);
  }
  expect(usual / 400).toBeLessThan(0.5);
  expect(likelihood / 400).toBeGreaterThan(0.95);
});

test.for([[[1, 2, 3]], [[0, -1, 3, 0, 0]], [[0, Number.NaN, 3, 0, 0]]])(
  "%j is no pentanomial",
  ([pentanomial]) => {
    expect(() => estimateElo({ pentanomial })).toThrow(InputError);
  },
);
