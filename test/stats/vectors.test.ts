import { expect, test } from "vitest";
import { estimateElo, evaluateSprt } from "../../src/index.js";
import { data } from "../support/data.js";

const near = (got, expected) => Math.abs(got - expected) <= 1e-4 + 1e-6 * Math.abs(expected);

test.for(data("statistics"))("$id gives fishtest's figures", (vector) => {
  const [wins, draws, losses] = vector.wdl ?? [];
  const counts = vector.penta ? { pentanomial: vector.penta } : { wins, draws, losses };
  const estimate = estimateElo(counts);
  const cells = vector.penta ?? vector.wdl;
  const alike = cells.filter((count) => count > 0).length === 1 && vector.elo !== 0;
  const perfect = alike && cells[0] + cells.at(-1) > 0;
  // Where a figure is infinite, fishtest gives one that its clamp or its pseudo-counts have made.
  const infinite = (field) => (field === "nElo" ? alike : Math.abs(vector[field]) > 1199);
  const wrong = (perfect ? ["elo", "nElo"] : ["elo", "eloLow", "eloHigh", "nElo"]).filter(
    (field) =>
      perfect || infinite(field) ? estimate[field] !== null : !near(estimate[field], vector[field]),
  );
  expect(wrong).toEqual([]);
  expect(estimate.los).toSatisfy((los) =>
    perfect ? los === null : Math.abs(los - vector.los) <= 1e-6,
  );
  const { llr } = evaluateSprt(counts, vector);
  expect(llr).toSatisfy((got) => near(got, vector.llr) || near(got, vector.llrGlobal));
});
