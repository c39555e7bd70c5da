import { expect, test } from "vitest";
import { estimateElo, evaluateSprt } from "../../src/index.js";
import { data } from "../support/data.js";

const near = (got, expected) => Math.abs(got - expected) <= 1e-4 + 1e-6 * Math.abs(expected);

test.for(data("statistics"))("$id gives fishtest's figures", (vector) => {
  const [wins, draws, losses] = vector.wdl ?? [];
  const counts = vector.penta ? { pentanomial: vector.penta } : { wins, draws, losses };
  const estimate = estimateElo(counts);
  const wrong = ["elo", "eloLow", "eloHigh", "nElo"].filter(
    (field) => !near(estimate[field], vector[field]),
  );
  expect(wrong).toEqual([]);
  expect(Math.abs(estimate.los - vector.los)).toBeLessThanOrEqual(1e-6);
  const { llr } = evaluateSprt(counts, vector);
  expect(llr).toSatisfy((got) => near(got, vector.llr) || near(got, vector.llrGlobal));
});
