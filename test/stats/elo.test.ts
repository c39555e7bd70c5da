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
