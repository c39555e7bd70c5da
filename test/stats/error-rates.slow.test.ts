// Whole tests, simulated pair by pair, with the truth at each bound.

import { expect, test } from "vitest";
import { estimateElo, evaluateSprt } from "../../src/index.js";
import { seededRandom } from "../support/arbitrary.js";

const TESTS = 1000;
const NOMINAL = 0.05;
const SAMPLING_ERROR = Math.sqrt((NOMINAL * (1 - NOMINAL)) / TESTS);

/** The mean score of a game, less a half, at which the lead is exactly `elo`. */
function leadOf(elo, model, draws) {
  if (model === "logistic") return 1 / (1 + 10 ** (-elo / 400)) - 0.5;
  const deviations = elo / (800 / Math.LN10);
  return deviations * Math.sqrt((1 - draws) / 4 / (1 + deviations ** 2));
}

/** Returns a function that plays whole tests at a true lead, and gives their last counts and verdicts. */
function simulator(sprt, draws) {
  // Draw-heavy tests pass through the same counts again and again.
  const verdicts = new Map();
  const verdictOn = (pentanomial) => {
    const key = pentanomial.join();
    if (!verdicts.has(key)) verdicts.set(key, evaluateSprt({ pentanomial }, sprt).verdict);
    return verdicts.get(key);
  };
  return (truth, length = TESTS) => {
    const random = seededRandom(7);
    const wins = (1 - draws) / 2 + leadOf(truth, sprt.model, draws);
    expect(wins).toBeLessThan(1 - draws);
    const game = (draw = random()) => (draw < draws ? 1 : draw < draws + wins ? 2 : 0);
    return Array.from({ length }, () => {
      const pentanomial: [number, number, number, number, number] = [0, 0, 0, 0, 0];
      do pentanomial[game() + game()]++;
      while (verdictOn(pentanomial) === "inconclusive");
      return { pentanomial, verdict: verdictOn(pentanomial) };
    });
  };
}

const shareOf = (items, holds) => items.filter(holds).length / items.length;

test.for([
  { draws: 0.85, model: "logistic", elo1: 20 },
  { draws: 0.95, model: "logistic", elo1: 10 },
  { draws: 0.99, model: "logistic", elo1: 2 },
  { draws: 0.85, model: "normalized", elo1: 60 },
  { draws: 0.95, model: "normalized", elo1: 40 },
  { draws: 0.99, model: "normalized", elo1: 20 },
])("$model [0, $elo1] keeps its error rates at $draws draws", ({ draws, ...bounds }) => {
  const testsAt = simulator({ elo0: 0, ...bounds }, draws);
  const falseH1 = shareOf(testsAt(0), ({ verdict }) => verdict === "H1");
  const falseH0 = shareOf(testsAt(bounds.elo1), ({ verdict }) => verdict === "H0");
  expect(Math.max(falseH1, falseH0)).toBeLessThanOrEqual(NOMINAL + 2 * SAMPLING_ERROR);
  // A test that never erred would be far slower than it need be.
  expect(Math.min(falseH1, falseH0)).toBeGreaterThan(0.01);
});

test.for([
  { draws: 0.85, model: "logistic", elo1: 15 },
  { draws: 0.95, model: "logistic", elo1: 5 },
  { draws: 0.85, model: "normalized", elo1: 40 },
] as const)("Elo is unbiased after $model [0, $elo1] at $draws draws", ({ draws, ...bounds }) => {
  const sprt = { elo0: 0, ...bounds };
  const testsAt = simulator(sprt, draws);
  for (const truth of [0, sprt.elo1 / 2, sprt.elo1]) {
    const score = 0.5 + leadOf(truth, sprt.model, draws);
    const trueElo = 400 * Math.log10(score / (1 - score));
    const estimates = testsAt(truth, 2000).map((counts) => estimateElo(counts, sprt));
    const held = shareOf(
      estimates,
      ({ eloLow, eloHigh }) => eloLow <= trueElo && trueElo <= eloHigh,
    );
    const above = shareOf(estimates, ({ elo }) => elo > trueElo);
    expect(held).toBeGreaterThanOrEqual(0.94);
    expect(held).toBeLessThanOrEqual(0.98);
    // Three standard errors of a share of 2,000 tests.
    expect(Math.abs(above - 0.5)).toBeLessThan(0.034);
  }
});
