// Whole tests, simulated pair by pair, with the truth at each bound.

import { expect, test } from "vitest";
import { evaluateSprt } from "../../src/index.js";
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

function shareOf(wanted, sprt, draws, truth, verdictOn) {
  const random = seededRandom(7);
  const wins = (1 - draws) / 2 + leadOf(truth, sprt.model, draws);
  expect(wins).toBeLessThan(1 - draws);
  const game = (draw = random()) => (draw < draws ? 1 : draw < draws + wins ? 2 : 0);

  let found = 0;
  for (let run = 0; run < TESTS; run++) {
    const pentanomial = [0, 0, 0, 0, 0];
    let verdict = "inconclusive";
    while (verdict === "inconclusive") {
      pentanomial[game() + game()]++;
      verdict = verdictOn(pentanomial);
    }
    if (verdict === wanted) found++;
  }
  return found / TESTS;
}

test.for([
  { draws: 0.85, model: "logistic", elo1: 20 },
  { draws: 0.95, model: "logistic", elo1: 10 },
  { draws: 0.99, model: "logistic", elo1: 2 },
  { draws: 0.85, model: "normalized", elo1: 60 },
  { draws: 0.95, model: "normalized", elo1: 40 },
  { draws: 0.99, model: "normalized", elo1: 20 },
])("$model [0, $elo1] keeps its error rates at $draws draws", ({ draws, ...bounds }) => {
  const sprt = { elo0: 0, ...bounds };
  // Draw-heavy tests pass through the same counts again and again.
  const verdicts = new Map();
  const verdictOn = (pentanomial) => {
    const key = pentanomial.join();
    if (!verdicts.has(key)) verdicts.set(key, evaluateSprt({ pentanomial }, sprt).verdict);
    return verdicts.get(key);
  };
  const falseH1 = shareOf("H1", sprt, draws, 0, verdictOn);
  const falseH0 = shareOf("H0", sprt, draws, sprt.elo1, verdictOn);
  expect(Math.max(falseH1, falseH0)).toBeLessThanOrEqual(NOMINAL + 2 * SAMPLING_ERROR);
  // A test that never erred would be far slower than it need be.
  expect(Math.min(falseH1, falseH0)).toBeGreaterThan(0.01);
});
