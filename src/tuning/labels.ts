// What a fit learns to predict: the result of a position's game, blended with search scores.

import { sumOver } from "../stats/counts.js";
import { positionsIn, type Block, type TrainingSet } from "./blocks.js";
import { crossEntropy, logistic } from "./loss.js";

export interface Labelling {
  /** The fraction of a label that comes from search scores. */
  readonly scoreShare: number;
  /**
   * λ as in TD(λ). A position's target is (1 − λ) times the result that its score predicts, plus λ
   * times the next position's target. After the last position, the game's result is the target.
   */
  readonly lambda: number;
}

/**
 * The range in which to search for the scale (Texel's K), in log-odds per hundredth of a man. The
 * search uses a sample of at most `SCALE_BLOCKS` blocks.
 */
const SCALES = [0.001, 0.1] as const;
const SCALE_BLOCKS = 8;

/** Finds the scale with the lowest loss by a ternary search, which works because the loss is convex. */
export async function bestScale(
  blocks: readonly Block[],
  lossOf: (sample: readonly Block[], scale: number) => number | Promise<number>,
): Promise<number> {
  const every = Math.ceil(blocks.length / SCALE_BLOCKS);
  const sample = blocks.filter((_, index) => index % every === 0);
  let [low, high]: [number, number] = [...SCALES];
  while (high / low > 1.01) {
    const third = Math.cbrt(high / low);
    if ((await lossOf(sample, low * third)) < (await lossOf(sample, high / third))) high /= third;
    else low *= third;
  }
  return Math.sqrt(low * high);
}

function lossOfScores(blocks: readonly Block[], scale: number): number {
  let loss = 0;
  for (const { results, scores } of blocks) {
    for (let index = 0; index < scores.length; index++) {
      const score = scores[index] ?? Number.NaN;
      // Skip decisive scores, because a forced win that was later missed would outweigh all other
      // positions.
      if (Math.abs(score) < 1000) loss += crossEntropy(results[index] ?? 0, scale * score);
    }
  }
  return loss;
}

/**
 * Turns a block's results into labels. `scale` turns a score into log-odds.
 * @internal
 */
export function labelBlock(
  { results, scores, sequels }: Block,
  scale: number,
  { scoreShare, lambda }: Labelling,
): void {
  let expected = 0;
  for (let index = results.length - 1; index >= 0; index--) {
    const result = results[index] ?? 0;
    const score = scores[index] ?? Number.NaN;
    const sequel = lambda === 0 ? 0 : (sequels?.[index] ?? 0);
    const later = sequel === 0 ? result : 0.5 + sequel * (expected - 0.5);
    expected = Number.isNaN(score)
      ? later
      : lambda * later + (1 - lambda) * logistic(scale * score);
    results[index] = result + scoreShare * (expected - result);
  }
}

/** Blends search scores into each position's label, as the game's result alone is far noisier. */
export async function blendScores(
  { training, validation }: TrainingSet,
  given: Partial<Labelling>,
  defaults: Labelling,
): Promise<void> {
  const { scoreShare = defaults.scoreShare, lambda = defaults.lambda } = given;
  if (scoreShare === 0) return;
  const scale = await bestScale(training, lossOfScores);
  for (const block of [...training, ...validation])
    labelBlock(block, scale, { scoreShare, lambda });
}

export function constantLoss(blocks: readonly Block[]): number {
  const sum = sumOver(blocks, ({ results }) => results.reduce((all, label) => all + label, 0));
  const mean = sum / positionsIn(blocks);
  return crossEntropy(mean, Math.log(mean / (1 - mean)));
}
