// Training the neural evaluation. The kernel does the arithmetic, on one thread, so a fit repeats exactly.

import { setImmediate } from "node:timers/promises";
import { networkIn } from "../engines/builtin/networks.js";
import { shuffled } from "../openings/order.js";
import {
  LARGEST_BATCH,
  PACKED_BYTES,
  SCORE_UNIT,
  type KernelExports,
} from "../rules/kernel-interface.js";
import { positionsIn, type Block, type TrainingSet } from "./blocks.js";
import { checkGain, type FitFigures, type FitOptions } from "./fit.js";
import { blendScores, constantLoss } from "./labels.js";

export const NETWORK_DEFAULTS = { epochs: 4, rate: 0.005, scoreShare: 1, lambda: 0.7 } as const;

/** A game's positions are alike, so those of some 12,000 games are shuffled together. */
const CHUNK_POSITIONS = 2 ** 20;

/** Batches are as large as leaves this many steps, because each step also costs time for its rows. */
const FEWEST_STEPS = 4000;
const SMALLEST_BATCH = 256;
/** The rate rises for so many steps, while the optimiser learns how large the gradients are. */
const WARM_UP_STEPS = 100;

/** Room in the kernel for the positions and labels of some blocks. */
class Chunk {
  readonly positions: number;
  readonly labels: number;

  constructor(
    private readonly kernel: KernelExports,
    private readonly capacity: number,
  ) {
    this.positions = kernel.allocate(capacity * PACKED_BYTES);
    this.labels = kernel.allocate(capacity * Float32Array.BYTES_PER_ELEMENT);
  }

  /** Fills it again and again, and yields how many positions it holds. */
  *filledFrom(blocks: readonly Block[]): Generator<number> {
    let filled = 0;
    for (const { features, results } of blocks) {
      if (!(features instanceof Uint8Array)) throw new Error("a network needs packed positions");
      if (filled + results.length > this.capacity) {
        yield filled;
        filled = 0;
      }
      const { buffer } = this.kernel.memory;
      new Uint8Array(buffer, this.positions).set(features, filled * PACKED_BYTES);
      new Float32Array(buffer, this.labels, this.capacity).set(results, filled);
      filled += results.length;
    }
    yield filled;
  }
}

/**
 * Trains the network in `kernel`, or a new one if it has none, and leaves that of the epoch with the
 * least validation loss in its place. The rate falls evenly to nothing.
 */
export async function fitNetwork(
  kernel: KernelExports,
  set: TrainingSet,
  options: FitOptions,
): Promise<FitFigures> {
  const { training, validation } = set;
  const {
    epochs = NETWORK_DEFAULTS.epochs,
    rate = NETWORK_DEFAULTS.rate,
    scoreShare = NETWORK_DEFAULTS.scoreShare,
    lambda = NETWORK_DEFAULTS.lambda,
    grain = 1,
  } = options;
  await blendScores(set, { scoreShare, lambda });
  const largest = Math.max(...[...training, ...validation].map(({ results }) => results.length));
  const chunk = new Chunk(kernel, Math.max(CHUNK_POSITIONS, largest));
  const validationLoss = (): number => {
    let loss = 0;
    for (const size of chunk.filledFrom(validation))
      loss += kernel.networkLoss(chunk.positions, chunk.labels, size);
    return loss / positionsIn(validation);
  };
  const before = validationLoss();

  const total = epochs * positionsIn(training);
  const batch = Math.min(Math.max(Math.round(total / FEWEST_STEPS), SMALLEST_BATCH), LARGEST_BATCH);
  let seen = 0;
  const trainOnChunk = (size: number): number => {
    kernel.shuffleExamples(chunk.positions, chunk.labels, size);
    const steps = Math.ceil(size / batch);
    let loss = 0;
    for (let step = 0, first = 0; step < steps; step++) {
      const examples = Math.round((size - first) / (steps - step));
      const share = Math.min((seen + batch) / (WARM_UP_STEPS * batch), 1) * (1 - seen / total);
      loss += kernel.trainNetwork(
        chunk.positions + first * PACKED_BYTES,
        chunk.labels + first * Float32Array.BYTES_PER_ELEMENT,
        examples,
        rate * share,
      );
      first += examples;
      seen += examples;
    }
    return loss;
  };

  kernel.beginTraining(1, grain);
  const startMs = performance.now();
  let best = { loss: before, network: networkIn(kernel).slice() };
  for (let epoch = 1; epoch <= epochs; epoch++) {
    const order = [...shuffled(training.length, epoch)].flatMap((index) => training[index] ?? []);
    let loss = 0;
    for (const size of chunk.filledFrom(order)) {
      loss += trainOnChunk(size);
      await setImmediate();
      options.signal?.throwIfAborted();
    }
    if (!Number.isFinite(loss)) break;
    kernel.storeNetwork();
    const after = validationLoss();
    options.onEpoch({ epoch, training: loss / positionsIn(training), validation: after });
    if (after < best.loss) best = { loss: after, network: networkIn(kernel).slice() };
  }
  networkIn(kernel).set(best.network);

  return {
    scale: 1 / SCORE_UNIT,
    loss: checkGain({ constant: constantLoss(validation), before, after: best.loss }),
    epochs,
    positionsPerSecond: total / ((performance.now() - startMs) / 1000),
  };
}
