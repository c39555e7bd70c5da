// Trains the neural evaluation.

import { networkIn } from "../../engines/builtin/kernel-weights.js";
import {
  MAX_BATCH_SIZE,
  PACKED_BYTES,
  SCORE_UNIT,
  type KernelExports,
} from "../../rules/kernel-interface.js";
import { checkpoint } from "../../system/event-loop.js";
import { inRandomOrder, positionsIn, type Block, type TrainingSet } from "../blocks.js";
import { checkGain, NoGain, type Epoch, type FitFigures, type FitOptions } from "../fit.js";
import { blendScores, constantLoss } from "../labels.js";
import type { NetworkTrainer } from "./trainer.js";

export const NETWORK_DEFAULTS = { epochs: 4, scoreShare: 1, lambda: 0.7 } as const;

/** The learning rate for a new network with random weights. */
export const FULL_RATE = 0.005;
/**
 * With little new data, a high learning rate makes a trained network forget more than it learns. So
 * the rate is proportional to the data, and reaches `FULL_RATE` at this many positions (about a
 * million games).
 */
const FULL_RATE_POSITIONS = 1e8;
/** Higher learning rates, for a network that is barely trained or comes from another variant. */
const HIGHER_RATES = [0.0002, 0.001, FULL_RATE];
/**
 * If the loss falls by more than this, the network may be learning to imitate a weaker engine that
 * played the games.
 */
const SUSPECT_GAIN = 0.002;

/**
 * Positions from one game are similar, so they must be mixed with many others. This many positions
 * (about 12,000 games) are shuffled together.
 */
const CHUNK_POSITIONS = 2 ** 20;

/**
 * Each training step has an overhead, so batches are made as large as possible while the training
 * still has this many steps.
 */
const MIN_STEPS = 4000;
const MIN_BATCH_SIZE = 256;
/** The rate rises over this many steps, while the optimiser estimates the size of the gradients. */
const WARM_UP_STEPS = 100;

/** A buffer in the kernel's memory for the positions and labels of several blocks. */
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

  /** Refills the buffer from the blocks repeatedly, and yields the number of positions in it each time. */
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

/** The result of training at one rate. The network is that of the epoch with the least validation loss. */
interface Trial {
  readonly rate: number;
  readonly loss: number;
  readonly network: Uint8Array;
  readonly curve: readonly Epoch[];
}

export type NetworkMatch = (network: Uint8Array, opponent: Uint8Array) => Promise<boolean>;

/**
 * Trains at a safe (low) learning rate and at higher rates. A lower loss can also come from
 * imitating a weaker engine, or from forgetting positions that these games lack. So a network from
 * a higher rate is chosen only if it beats the safe network in a match. Throws if the safe
 * network's loss fell suspiciously far and it loses to the starting network.
 */
async function bestTrial(
  start: Pick<Trial, "loss" | "network">,
  positions: number,
  train: (rate: number) => Promise<Trial>,
  beats: NetworkMatch,
): Promise<Trial> {
  const safeRate = Number(
    (FULL_RATE * Math.min(positions / FULL_RATE_POSITIONS, 1)).toPrecision(1),
  );
  const safe = await train(safeRate);
  let best = safe;
  for (const rate of HIGHER_RATES.filter((higher) => higher > 2 * safeRate)) {
    const trial = await train(rate);
    if (trial.loss >= best.loss) break;
    best = trial;
  }
  if (best !== safe && (await beats(best.network, safe.network))) return best;
  if (start.loss - safe.loss > SUSPECT_GAIN && (await beats(start.network, safe.network))) {
    throw new NoGain(
      "the fitted network loses to the one that it started from, so nothing is written; use its own self-play, or the games of a stronger engine",
    );
  }
  return safe;
}

/** Trains the trainer's network, creating one if needed. The learning rate decays linearly. */
export async function fitNetwork(
  trainer: NetworkTrainer,
  set: TrainingSet,
  options: FitOptions,
  beats: NetworkMatch,
): Promise<FitFigures> {
  const { kernel } = trainer;
  const { training, validation } = set;
  const { epochs = NETWORK_DEFAULTS.epochs, grain = 1 } = options;
  await blendScores(set, options, NETWORK_DEFAULTS);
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
  const batch = Math.min(Math.max(Math.round(total / MIN_STEPS), MIN_BATCH_SIZE), MAX_BATCH_SIZE);
  let seen = 0;
  const trainOnChunk = (size: number, rate: number): number => {
    kernel.shuffleExamples(chunk.positions, chunk.labels, size);
    const steps = Math.ceil(size / batch);
    let loss = 0;
    for (let step = 0, first = 0; step < steps; step++) {
      const examples = Math.round((size - first) / (steps - step));
      const share = Math.min((seen + batch) / (WARM_UP_STEPS * batch), 1) * (1 - seen / total);
      loss += trainer.step(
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

  const start = networkIn(kernel).slice();
  let trials = 0;
  const train = async (rate: number, onEpoch: FitOptions["onEpoch"]): Promise<Trial> => {
    networkIn(kernel).set(start);
    kernel.beginTraining(1, grain);
    seen = 0;
    trials++;
    const curve: Epoch[] = [];
    let best = { loss: before, network: start };
    for (let epoch = 1; epoch <= epochs; epoch++) {
      let loss = 0;
      for (const size of chunk.filledFrom(inRandomOrder(training, epoch))) {
        loss += trainOnChunk(size, rate);
        await checkpoint(options.signal);
      }
      if (!Number.isFinite(loss)) break;
      kernel.storeNetwork();
      const point = { epoch, training: loss / positionsIn(training), validation: validationLoss() };
      curve.push(point);
      onEpoch(point);
      if (point.validation < best.loss)
        best = { loss: point.validation, network: networkIn(kernel).slice() };
    }
    return { ...best, rate, curve };
  };

  const startMs = performance.now();
  const onlyRate = options.rate ?? (start.every((byte) => byte === 0) ? FULL_RATE : undefined);
  const tryRate = (rate: number): Promise<Trial> =>
    train(rate, ({ epoch, validation: loss }) =>
      options.onStatus?.(`trying rate ${rate}, epoch ${epoch}: validation loss ${loss.toFixed(6)}`),
    );
  const best = await (onlyRate === undefined
    ? bestTrial({ loss: before, network: start }, positionsIn(training), tryRate, beats)
    : train(onlyRate, options.onEpoch));
  if (onlyRate === undefined) for (const point of best.curve) options.onEpoch(point);
  networkIn(kernel).set(best.network);

  return {
    scale: 1 / SCORE_UNIT,
    rate: best.rate,
    loss: checkGain({ constant: constantLoss(validation), before, after: best.loss }),
    epochs,
    positionsPerSecond: (trials * total) / ((performance.now() - startMs) / 1000),
  };
}
