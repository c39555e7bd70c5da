import type { Epoch, FitFigures } from "../results/job-results.js";
import { counted } from "../results/wording/numbers.js";
import { InputError, RunError } from "../system/errors.js";
import { Adam } from "./adam.js";
import { inRandomOrder, positionsIn, shared, type Block, type TrainingSet } from "./blocks.js";
import type { FitPool } from "./fit-pool.js";
import { bestScale, blendScores, constantLoss, type Labelling } from "./labels.js";

export type { Epoch, FitFigures };

export const FIT_DEFAULTS = { epochs: 100, rate: 0.01, l2: 100, scoreShare: 0, lambda: 0 } as const;

export interface Model {
  readonly start: Float32Array;
  /** The L2 penalty applies to the weights from this index on. */
  readonly firstPenalised: number;
  /** The weights before this index stay as they are. */
  readonly firstFree: number;
  /** The factor from evaluation to log-odds. If absent, it is fitted using the starting weights. */
  readonly scale?: number;
}

/** Options for a fit. The defaults depend on the kind of evaluation. */
export interface FitOptions extends Partial<Labelling> {
  readonly epochs?: number;
  /** The initial learning rate, in log-odds. */
  readonly rate?: number;
  /** L2 regularisation: each weight w, in log-odds, adds `l2 * w² / 2` to the summed loss. */
  readonly l2?: number;
  /** A network's input weights (one row for each input) are rounded to multiples of this. */
  readonly grain?: number;
  readonly signal?: AbortSignal;
  /** If several learning rates are tried, this gets only the epochs of the chosen rate. */
  readonly onEpoch: (epoch: Epoch) => void;
  /** Called with a line of text about the progress. */
  readonly onStatus?: (line: string) => void;
}

const MIN_GAMES = 200;
const MIN_DECISIVE_SHARE = 0.03;
const BLOCKS_PER_STEP = 4;

/** An epoch has at least this many steps, so a small training set is used several times in each epoch. */
const MIN_STEPS = 25;

/**
 * If an epoch lowers the validation loss by less than `MIN_GAIN`, the learning rate is halved. The
 * fit ends after `HALVINGS` halvings.
 */
const MIN_GAIN = 1e-5;
const HALVINGS = 4;

export function checkEnough({ training, validation, size }: TrainingSet, remedy: string): void {
  if (size.count < MIN_GAMES || training.length === 0 || validation.length === 0) {
    throw new InputError(
      `${counted(size.count, size.unit)} are too few: a fit needs ${MIN_GAMES} from many openings, and gains from thousands; ${remedy}`,
    );
  }
  let decisive = 0;
  for (const { results } of training)
    for (const result of results) decisive += Number(result !== 0.5);
  if (decisive < MIN_DECISIVE_SHARE * positionsIn(training)) {
    throw new InputError(
      "nearly all these games are drawn, so every weight would shrink to nothing; play them with fewer --nodes or more --random-plies",
    );
  }
}

/** Returns `loss`, or throws if the fit learned nothing. */
export function checkGain(loss: FitFigures["loss"]): FitFigures["loss"] {
  if (loss.after < Math.min(loss.before, loss.constant)) return loss;
  throw new NoGain(
    "the fit predicts the validation games no better than before, so nothing is written; use more games, or a lower --rate",
  );
}

class GradientDescent {
  readonly weights: Float32Array;
  positions = 0;
  private readonly adam: Adam;
  private readonly parts: Float32Array[];
  private readonly gradient: Float32Array;
  private passes = 0;

  constructor(
    private readonly pool: FitPool,
    private readonly blocks: readonly Block[],
    private readonly model: Model,
    private readonly scale: number,
    private readonly options: FitOptions,
  ) {
    this.weights = shared(Float32Array, model.start);
    this.adam = new Adam(this.weights);
    this.parts = Array.from({ length: pool.threads }, () => shared(Float32Array, model.start));
    this.gradient = new Float32Array(model.start.length);
  }

  /** Returns the mean training loss. */
  async epoch(rate: number): Promise<number> {
    const perStep = Math.max(BLOCKS_PER_STEP, this.pool.threads);
    const before = this.positions;
    let loss = 0;
    for (let steps = 0; steps < MIN_STEPS;) {
      const order = inRandomOrder(this.blocks, this.passes++);
      // Every step gets its full number of blocks, and the last step also takes any remainder.
      for (let first = 0, end = 0; first < order.length; first = end, steps++) {
        end = first + 2 * perStep > order.length ? order.length : first + perStep;
        loss += await this.step(order.slice(first, end), rate);
      }
    }
    return loss / (this.positions - before);
  }

  private async step(blocks: readonly Block[], rate: number): Promise<number> {
    const { weights, gradient, model, scale, options } = this;
    options.signal?.throwIfAborted();
    const loss = await this.pool.loss(blocks, weights, scale, this.parts);
    const positions = positionsIn(blocks);
    const l2Factor =
      ((options.l2 ?? FIT_DEFAULTS.l2) * scale ** 2 * positions) / positionsIn(this.blocks);

    gradient.fill(0);
    for (let index = model.firstPenalised; index < weights.length; index++)
      gradient[index] = l2Factor * (weights[index] ?? 0);
    for (const part of this.parts) {
      for (let index = model.firstFree; index < part.length; index++)
        gradient[index] = (gradient[index] ?? 0) + (part[index] ?? 0);
    }
    this.adam.step(gradient, rate / scale);
    this.positions += positions;
    return loss;
  }
}

/** Returns the weights of the epoch with the lowest validation loss. Throws if no epoch improves on the start. */
export async function fit(
  pool: FitPool,
  set: TrainingSet,
  model: Model,
  options: FitOptions,
): Promise<FitFigures & { weights: Float32Array }> {
  const { epochs = FIT_DEFAULTS.epochs, rate = FIT_DEFAULTS.rate } = options;
  await blendScores(set, options, FIT_DEFAULTS);
  const start = shared(Float32Array, model.start);
  const scale =
    model.scale ??
    (await bestScale(set.training, (sample, tried) => pool.loss(sample, start, tried)));
  const descent = new GradientDescent(pool, set.training, model, scale, options);
  const validationLoss = async (): Promise<number> =>
    (await pool.loss(set.validation, descent.weights, scale)) / positionsIn(set.validation);
  const before = await validationLoss();

  let best = { loss: before, weights: model.start };
  let [epoch, halvings] = [0, 0];
  const startMs = performance.now();
  while (epoch < epochs && halvings < HALVINGS) {
    const training = await descent.epoch(rate / 2 ** halvings);
    const validation = await validationLoss();
    if (!Number.isFinite(validation)) break;
    options.onEpoch({ epoch: ++epoch, training, validation });
    if (validation > best.loss - MIN_GAIN) halvings++;
    if (validation < best.loss)
      best = { loss: validation, weights: Float32Array.from(descent.weights) };
  }

  const positionsPerSecond = descent.positions / ((performance.now() - startMs) / 1000);
  return {
    weights: best.weights,
    scale,
    rate,
    loss: checkGain({ constant: constantLoss(set.validation), before, after: best.loss }),
    epochs: epoch,
    positionsPerSecond,
  };
}

/** The error for a fit that diverged or had nothing to learn. */
export class NoGain extends RunError {}
