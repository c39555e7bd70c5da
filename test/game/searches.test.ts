import fc from "fast-check";
import { expect, test } from "vitest";
import { packSearches, unpackSearches } from "../../src/game/searches.js";

const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined });

test("searches survive packing, and a missing figure stays missing", () => {
  const search = fc.record({
    score: optional(fc.integer({ min: -10_000, max: 10_000 })),
    depth: optional(fc.nat(200)),
    nodes: optional(fc.integer({ min: 0, max: 1e15 })),
    timeMs: fc.integer({ min: 0, max: 1e11 }).map((microseconds) => microseconds / 1000),
  });
  const survives = (searches) => {
    expect(unpackSearches(packSearches(searches))).toEqual(searches);
  };
  fc.assert(fc.property(fc.array(search), survives), { seed: 11 });
});

test("the packed form is the documented one", () => {
  expect([
    ...packSearches([{ score: -3, depth: 4, nodes: 299, timeMs: 0.07 }, { timeMs: 0 }]),
  ]).toEqual([6, 5, 172, 2, 70, 0, 0, 0, 0]);
});
