import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { BuiltinEngine } from "../../src/engines/builtin/builtin-engine.js";
import { loadResources } from "../../src/engines/load-resources.js";
import { parseFen } from "../../src/index.js";
import { rulesKernel } from "../../src/rules/kernel-file.js";
import { Kernel } from "../../src/rules/kernel.js";
import { engineModel } from "../../src/tuning/engine-model.js";
import { LossMeter } from "../../src/tuning/loss.js";
import { listFeatures } from "../../src/tuning/packed.js";
import { states } from "../support/arbitrary.js";
import { localEngine } from "../support/local-engine.js";
import { packedPosition } from "../support/packed-position.js";
import { fenOf } from "../support/reference-rules.js";
import { ROOT, workspace } from "../support/workspace.js";

async function kernelOf(spec) {
  const engine = localEngine(spec);
  const { kernel } = new BuiltinEngine(
    engine.player,
    await loadResources([engine.player], engine.assets),
  );
  return { kernel, weights: engineModel(engine).start };
}

test.for(["classic", "material:noise=0", "pattern"])(
  "the tuner's evaluation of %s is the kernel's, for either colour",
  async (spec) => {
    const { kernel, weights } = await kernelOf(spec);
    const { exports } = kernel;
    const other = { white: "black", black: "white" };
    const agrees = (state) => {
      const pieces = new Map(
        [...state.pieces].map(([square, { colour, king }]) => [
          51 - square,
          { colour: other[colour], king },
        ]),
      );
      kernel.load(parseFen(fenOf({ turn: other[state.turn], pieces })));
      const turned = exports.evaluation();
      kernel.load(parseFen(fenOf(state)));
      const packed = packedPosition(parseFen(fenOf(state)));
      const { weights: indices, amounts: amount } = listFeatures(kernel, packed, 0, 1);
      const sum = indices.reduce((total, index, at) => total + weights[index] * amount[at], 0);
      // The kernel rounds towards zero, at most twice.
      expect(Math.abs(sum - exports.evaluation())).toBeLessThan(1.2);
      expect(turned).toBe(exports.evaluation());
    };
    fc.assert(fc.property(states("international", { kings: 1 }), agrees), {
      seed: 18,
      numRuns: 1500,
    });
  },
);

test("the loss is the cross-entropy, and its gradient is the numerical one", () => {
  const meter = new LossMeter(new Kernel(rulesKernel()));
  const features = {
    ends: Int32Array.of(2, 3, 6),
    weights: Int32Array.of(0, 1, 2, 0, 2, 2),
    amounts: Float32Array.of(1, -2, 0.5, -1, 3, 1),
  };
  const blocks = [{ results: Float32Array.of(1, 0.5, 0), features }];
  const weights = Float32Array.of(0.3, -0.7, 1.1);
  const gradient = new Float32Array(3);
  const p = [1.7, 0.55, 4.1].map((evaluation) => 1 / (1 + Math.exp(-0.8 * evaluation)));
  const expected = -(
    Math.log(p[0]) +
    (Math.log(p[1]) + Math.log(1 - p[1])) / 2 +
    Math.log(1 - p[2])
  );
  expect(meter.measure(blocks, weights, 0.8, gradient)).toBeCloseTo(expected, 5);

  const lossWith = (index, change) =>
    meter.measure(blocks, weights.with(index, weights[index] + change), 0.8);
  expect([...gradient]).toEqual(
    [0, 1, 2].map((index) =>
      expect.closeTo((lossWith(index, 0.01) - lossWith(index, -0.01)) / 0.02, 3),
    ),
  );
});

test.for([
  [(bytes) => bytes.subarray(0, -9), "cut short or damaged"],
  [(bytes) => bytes.subarray(0, 7), "cut short or damaged"],
  [(bytes) => bytes.fill(9, 8, 9), "made for another evaluation"],
  [(bytes) => bytes.fill(9, 4, 5), "a newer damarena"],
  [() => "man 100", "not a weights file"],
])("a spoiled weights file is refused: %#", ([spoil, message]) => {
  const space = workspace();
  space.write("w.bin", spoil(readFileSync(join(ROOT, "engines/ladder/weights.bin"))));
  const file = space.write("mine.toml", 'weights = "w.bin"\n[options]\nevaluation = "pattern"');
  expect(() => localEngine(file)).toThrow(new RegExp(`w.bin: .*${String(message)}`));
});
