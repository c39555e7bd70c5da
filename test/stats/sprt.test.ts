import fc from "fast-check";
import { expect, test } from "vitest";
import { estimateElo, evaluateSprt, InputError } from "../../src/index.js";
import { defineSprt, expectedPairsLeft } from "../../src/stats/sprt.js";

test.for([
  { elo0: -1500, elo1: -500 },
  { elo0: 5, elo1: 0 },
  { elo0: 0, elo1: 0 },
  { elo0: 0, elo1: Number.NaN },
  { elo0: 0, elo1: 5000, model: "logistic" },
  { elo0: 0, elo1: 5, alpha: 0 },
  { elo0: 0, elo1: 5, alpha: 0.5, beta: 0.5 },
  { elo0: 0, elo1: 5, model: "bayes" },
])("a test that cannot be run is refused: %j", (options) => {
  expect(() => defineSprt(options)).toThrow(InputError);
});

test("any counts give finite figures under any accepted bounds", () => {
  const count = fc.oneof(fc.constant(0), fc.nat(3), fc.nat(1000), fc.nat(1e12));
  const bounds = fc.uniqueArray(fc.integer({ min: -100, max: 100 }), {
    minLength: 2,
    maxLength: 2,
  });
  const finite = (pentanomial, ends, model, paired) => {
    const [elo0, elo1] = ends
      .toSorted((a, b) => a - b)
      .map((elo) => (model === "logistic" ? 10 * elo : elo));
    const counts = paired
      ? { pentanomial }
      : { wins: pentanomial[0], draws: pentanomial[1], losses: pentanomial[2] };
    const figures = Object.values({
      ...estimateElo(counts),
      ...evaluateSprt(counts, { elo0, elo1, model }),
    });
    expect(
      figures.filter((figure) => typeof figure === "number" && !Number.isFinite(figure)),
    ).toEqual([]);
  };
  const models = fc.constantFrom("normalized", "logistic");
  fc.assert(
    fc.property(fc.tuple(count, count, count, count, count), bounds, models, fc.boolean(), finite),
    {
      seed: 6,
      numRuns: 3000,
      examples: [[[144, 3, 1, 0, 0], [-100, -50], "normalized", true]],
    },
  );
});

test("no games give an LLR of 0, between the bounds that alpha and beta set", () => {
  expect(evaluateSprt({ pentanomial: [0, 0, 0, 0, 0] }, { elo0: 0, elo1: 5, beta: 0.1 })).toEqual({
    llr: 0,
    lower: expect.closeTo(-2.251292, 5),
    upper: expect.closeTo(2.890372, 5),
    verdict: "inconclusive",
  });
});

test("nothing but draws rejects a lead of 5 Elo at pair 204, and no sooner", () => {
  const verdict = (pairs) =>
    evaluateSprt({ pentanomial: [0, 0, pairs, 0, 0] }, { elo0: 0, elo1: 5, model: "logistic" })
      .verdict;
  expect([verdict(1), verdict(203), verdict(204)]).toEqual(["inconclusive", "inconclusive", "H0"]);
});

test("a test with no drift is expected to last about 1,047,000 / width² games", () => {
  const pairs = expectedPairsLeft(
    { pentanomial: [1, 10, 30, 10, 1] },
    defineSprt({ elo0: -5, elo1: 5 }),
  );
  expect((2 * pairs) / (1_047_000 / 100)).toBeCloseTo(1, 2);
});
