import { expect, test } from "vitest";
import {
  bowl,
  CHESS_GAINS,
  cliff,
  five,
  nearBound,
  parametersOf,
  simulate,
} from "../../scripts/simulate-spsa/simulation.js";
import { FALSE_ALARM_RISK, FORECAST, pairsNeeded } from "../../src/stats/spsa.js";

const WEAK = five((start) => bowl(start, FORECAST.cost), 25, 75);

test.for([0.5, 0.95])(
  "at a draw rate of %d, the pairs that are forecast find an optimum that the gains of chess do not",
  (draws) => {
    const pairs = pairsNeeded(parametersOf({ truths: WEAK, pairs: 1 }));
    const { before, after } = simulate({ truths: WEAK, pairs, draws }, 10);
    expect(before).toBe(25);
    expect(after).toBeGreaterThan(FORECAST.left / 2);
    expect(after).toBeLessThan(FORECAST.left * 2);
    const chess = simulate({ truths: WEAK, pairs, draws, gains: CHESS_GAINS }, 3);
    expect(chess.after).toBeGreaterThan(before / 2);
  },
);

test.for([
  ["beside a cliff", five(cliff, 15, 60)],
  ["near a bound", five(nearBound, 3, 15)],
])("the defaults win back most of what is lost %s", ([, truths]) => {
  const { before, after } = simulate({ truths, pairs: 5000, draws: 0.85 }, 5);
  expect(after).toBeLessThan(before / 3);
});

test.for([0.5, 0.95])(
  "at a draw rate of %d, parameters with no effect are seldom said to have moved, and strong ones mostly",
  (draws) => {
    const idle = five((start) => bowl(start, 0), 50);
    const { moved } = simulate({ truths: idle, pairs: 500, draws }, 200);
    expect(moved).toBeGreaterThan(0);
    expect(moved).toBeLessThan(FALSE_ALARM_RISK);

    const strong = five((start) => bowl(start, 60), 25, 75);
    expect(simulate({ truths: strong, pairs: 2000, draws }, 5).moved).toBeGreaterThan(0.7);
  },
);
