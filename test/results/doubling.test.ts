import { expect, test } from "vitest";
import { doublingOf } from "../../src/results/doubling.js";

const at = (...all) => all.map((odds) => ({ definition: { odds } }));

/** A result from the candidate's side. */
const result = (elo, margin, more = {}) => ({
  elo,
  eloLow: elo - margin,
  eloHigh: elo + margin,
  reliable: true,
  dependsOnForfeits: false,
  unequalLimits: null,
  ...more,
});

test("the candidate's own strength is known exactly", () => {
  const found = doublingOf([0, 1], at(undefined, 4), [result(-200, 30)]);
  expect(found).toMatchObject({ elo: 100, eloLow: 85, eloHigh: 115 });
});

test("against another engine, only the differences between the odds count", () => {
  const results = [result(-50, 40), result(300, 30), result(100, 40)];
  const found = doublingOf([1, 2, 3], at(undefined, 2, 0.5, undefined), results);
  expect(found).toMatchObject({ elo: 175, eloLow: 150, eloHigh: 200 });
  expect(found.steps[0]).toEqual({ fromOdds: 0.5, toOdds: 1, elo: 200, eloLow: 150, eloHigh: 250 });
  expect(found.steps[1]).toMatchObject({ fromOdds: 1, toOdds: 2, elo: 150 });
});

test.for([{ reliable: false }, { dependsOnForfeits: true }, { unequalLimits: {} }])(
  "a result with %o is left out",
  (flaw) => {
    const results = [result(-80, 10), result(-900, 10, flaw)];
    expect(doublingOf([0, 1, 2], at(undefined, 2, 4), results).elo).toBe(80);
    expect(doublingOf([0, 2], at(undefined, 2, 4), results)).toBeNull();
  },
);
