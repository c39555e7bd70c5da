import { expect, onTestFinished, test } from "vitest";
import { optionsOfKernel, setKernelOptions } from "../../src/engines/builtin/kernel-options.js";
import { networkIn, setNetwork } from "../../src/engines/builtin/kernel-weights.js";
import { parseFen } from "../../src/index.js";
import { rulesKernel } from "../../src/rules/kernel-file.js";
import { labelBlock } from "../../src/tuning/labels.js";
import { fitNetwork } from "../../src/tuning/network/fit-network.js";
import { NetworkTrainer } from "../../src/tuning/network/trainer.js";
import { packGames } from "../../src/tuning/packed.js";
import { seededRandom } from "../support/arbitrary.js";
import { packedPosition } from "../support/packed-position.js";
import { DENSE_FLOATS, sampleNetwork } from "../support/reference-network.js";

async function trainerOf(network, threads = 1) {
  const trainer = await NetworkTrainer.start(threads);
  onTestFinished(() => trainer.close());
  setKernelOptions(trainer.kernel, optionsOfKernel(rulesKernel()), { evaluation: "neural" });
  setNetwork(trainer.kernel, network);
  return trainer;
}

/** Begins a training, and returns the addresses of these examples in the kernel's memory. */
function beginOn(kernel, features, results) {
  const [positions, labels] = [
    kernel.allocate(features.length),
    kernel.allocate(results.byteLength),
  ];
  kernel.beginTraining(1, 1);
  new Uint8Array(kernel.memory.buffer).set(features, positions);
  new Float32Array(kernel.memory.buffer, labels, results.length).set(results);
  return [positions, labels];
}

/**
 * White wins if just one of two men, in opposite corners, has moved. No sum of patterns can learn
 * that, because no window sees both.
 */
function exclusiveOr(size, seed) {
  const random = seededRandom(seed);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const features = new Uint8Array(24 * size);
  const results = Float32Array.from({ length: size }, (_, index) => {
    const [left, right, turn] = [pick([46, 41]), pick([15, 10]), pick(["W", "B"])];
    const white = `${left},${pick([38, 39, 40])},K${pick([48, 49])}`;
    const fen = `${turn}:W${white}:B${right},${pick([6, 7, 8])},K${pick([2, 3])}`;
    features.set(packedPosition(parseFen(fen)), 24 * index);
    return Number(((left === 41) !== (right === 10)) === (turn === "W"));
  });
  return { features, results, scores: results.map(() => Number.NaN) };
}

async function trained({ threads, ...options } = {}) {
  const trainer = await trainerOf(undefined, threads);
  const set = {
    training: [exclusiveOr(3000, 1), exclusiveOr(3000, 2)],
    validation: [exclusiveOr(500, 3)],
  };
  const curve = [];
  const onEpoch = (point) => curve.push(point);
  const figures = await fitNetwork(trainer, set, {
    epochs: 8,
    onEpoch,
    ...options,
  });
  return { figures, curve, network: Buffer.from(networkIn(trainer.kernel)) };
}

test("a network learns what no sum of patterns can, in the same way on any number of threads", async () => {
  const { figures, curve, network } = await trained();
  expect(figures.loss.before).toBeCloseTo(Math.LN2, 5);
  expect(figures.loss.after).toBeLessThan(0.02);
  expect(figures.loss.after).toBe(Math.min(...curve.map(({ validation }) => validation)));
  const parallel = await trained({ threads: 3 });
  expect(parallel.network.equals(network)).toBe(true);
  expect(parallel.curve).toEqual(curve);
});

test("with a grain, a network learns as well, and its rows are multiples of it", async () => {
  const rowsOf = ({ network }) => new Int8Array(network.subarray(-100_000 * 32));
  const coarse = await trained({ grain: 4 });
  expect(coarse.figures.loss.after).toBeLessThan(0.02);
  expect(rowsOf(coarse).every((lane) => lane % 4 === 0)).toBe(true);
  expect(rowsOf(await trained()).every((lane) => lane % 4 === 0)).toBe(false);
});

test("a fit that learns nothing says so, and one that is interrupted stops", async () => {
  await expect(trained({ epochs: 1, rate: 1000 })).rejects.toThrow("no better than before");
  await expect(trained({ signal: AbortSignal.abort(new Error("stop")) })).rejects.toThrow("stop");
});

test("the trainer and the search evaluate alike", async () => {
  const trainer = await trainerOf(sampleNetwork());
  const exports = trainer.kernel;
  const { features, results } = exclusiveOr(200, 4);
  const [positions, labels] = beginOn(exports, features, results);
  for (let index = 0; index < 200; index++) {
    const example = [positions + 24 * index, labels + 4 * index, 1];
    expect(trainer.step(...example, 0)).toBeCloseTo(exports.networkLoss(...example), 1);
  }
});

test.for([1, 16, 17, 18, 200])("a step on %i examples uses each of them once", async (size) => {
  const trainer = await trainerOf(sampleNetwork(), 2);
  const { kernel } = trainer;
  const { features, results } = exclusiveOr(size, 5);
  const [positions, labels] = beginOn(kernel, features, results);
  const losses = Array.from(results, (_, index) =>
    trainer.step(positions + 24 * index, labels + 4 * index, 1, 0),
  );
  const total = losses.reduce((sum, loss) => sum + loss);
  expect(trainer.step(positions, labels, size, 0)).toBeCloseTo(total, 8);
});

test("a helper thread takes parts of the steps", async () => {
  const trainer = await trainerOf(sampleNetwork(), 2);
  const { kernel } = trainer;
  const { features, results } = exclusiveOr(200, 5);
  const [positions, labels] = beginOn(kernel, features, results);
  let ownParts = 0;
  trainer.parts.kernel = {
    trainPart(stage, part) {
      ownParts++;
      kernel.trainPart(stage, part);
    },
  };
  // The main thread may take all the parts of a step before a helper wakes up.
  const partsOfMainThread = () => {
    ownParts = 0;
    trainer.step(positions, labels, 200, 0);
    return ownParts;
  };
  const parts = kernel.trainingStages() * kernel.trainingParts();
  await expect.poll(partsOfMainThread, { interval: 1 }).toSatisfy((own) => own > 0 && own < parts);
});

test.for([5, 40])("a step on %i examples learns from the first and the last", async (size) => {
  const { features, results } = exclusiveOr(size, 6);
  const rowsAfter = async (labelsOfStep) => {
    const trainer = await trainerOf(sampleNetwork());
    const { kernel } = trainer;
    const [positions, labels] = beginOn(kernel, features, labelsOfStep);
    trainer.step(positions, labels, size, 0.01);
    kernel.storeNetwork();
    return Buffer.from(networkIn(kernel).subarray(4 * DENSE_FLOATS));
  };
  const usual = await rowsAfter(results);
  for (const changed of [0, size - 1]) {
    const other = await rowsAfter(results.map((label, at) => (at === changed ? 1 - label : label)));
    expect(other.equals(usual)).toBe(false);
  }
});

test("a label follows the later scores of its own game, for its own side", async () => {
  const game = { variant: "international", fen: null, openingPlies: 0, searches: null };
  // The captures after 28x19 are not quiet, and nor is the position before it.
  const block = packGames([
    { ...game, moves: "32-28 19-23 28x19 14x23 37-32 10-14", result: "2-0" },
    { ...game, moves: "31-26 20-25", result: "1-1" },
  ]);
  expect([...block.results]).toEqual([1, 0, 1, 0, 0.5, 0.5]);
  expect([...block.sequels]).toEqual([-1, -1, -1, 0, -1, 0]);

  const logOdds = (chance) => Math.log(chance / (1 - chance));
  block.scores.set([0.6, 0.2, Number.NaN, 0.4, 0.9, 0.5].map(logOdds));
  labelBlock(block, 1, { scoreShare: 1, lambda: 0.5 });
  expect([...block.results]).toEqual(
    [0.7, 0.2, 0.8, 0.2, 0.7, 0.5].map((label) => expect.closeTo(label, 6)),
  );
});

test("without lambda, a label blends the result with the position's own score", () => {
  const block = {
    results: Float32Array.of(1, 0, 0.5),
    scores: Float32Array.of(0, Number.NaN, 1000),
    sequels: Int8Array.of(-1, 1, 0),
  };
  labelBlock(block, 1, { scoreShare: 0.5, lambda: 0 });
  expect([...block.results]).toEqual([0.75, 0, 0.75]);
});
