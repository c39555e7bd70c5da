// Trains the network on examples that the TypeScript caller has put in memory: an array of packed
// positions, and an array of their labels, each a 32-bit float from 0 to 1.

import { weightedSum } from "../../eval/evaluate";
import { Summing } from "../../eval/features";
import { DENSE_BYTES, SCORE_UNIT } from "../../eval/network/weights";
import { PACKED_BYTES, unpack } from "../../eval/packed-positions";
import { randomBelow } from "../../random";
import { crossEntropy, expectedScore } from "../loss";
import { backward, forward } from "./backpropagation";
import { batch, firstExample, firstIndex, listRows, positionAt } from "./batch";
import { descendDense, resetParameters } from "./parameters";
import { DENSE_GRADIENT, enterPart, LOSS, PARTS, workspace, workspaceOf } from "./parts";
import {
  allocateUsedRows,
  composeInputs,
  descendInputs,
  descendSharedFactors,
  useRows,
} from "./used-rows";

/** Starts from the kernel's network, or from random weights if it has none. */
export function beginTraining(seed: u32, grain: i32): void {
  allocateUsedRows();
  resetParameters(seed, grain);
}

function swap<Word>(a: usize, b: usize): void {
  const word = load<Word>(a);
  store<Word>(a, load<Word>(b));
  store<Word>(b, word);
}

export function shuffleExamples(positions: usize, labels: usize, examples: i32): void {
  for (let last = examples - 1; last > 0; last--) {
    const other = randomBelow(last + 1);
    swap<u32>(labels + 4 * last, labels + 4 * other);
    for (let at = positions; at < positions + PACKED_BYTES; at += 8)
      swap<u64>(at + last * PACKED_BYTES, at + other * PACKED_BYTES);
  }
}

function listExamples(part: i32): void {
  let example = firstExample(part);
  for (let index = firstIndex(part), end = firstIndex(part + 1); index < end; index++) {
    listRows(positionAt(index), example);
    useRows(example);
    example = example.next;
  }
}

function propagate(part: i32): void {
  memory.fill(workspace + DENSE_GRADIENT, 0, DENSE_BYTES);
  let loss: f64 = 0;
  let example = firstExample(part);
  for (let index = firstIndex(part), end = firstIndex(part + 1); index < end; index++) {
    const position = positionAt(index);
    const label = load<f32>(batch.labels + 4 * index);
    const logOdds = forward(position, example);
    const odds = Mathf.exp(-abs(logOdds));
    loss += crossEntropy(label, logOdds, odds);
    backward(position, example, expectedScore(logOdds, odds) - label);
    example = example.next;
  }
  store<f64>(workspace, loss, LOSS);
}

/** The stages of a gradient descent step. Each must be complete before the next one begins. */
const enum Stage {
  List,
  Compose,
  Propagate,
  DescendInputs,
  DescendShared,
  End,
}

export function trainingStages(): i32 {
  return Stage.End;
}

export function trainingParts(): i32 {
  return PARTS;
}

/** Does one part of a stage, for the examples given to `openBatch`. Any thread may call this. */
export function trainPart(stage: Stage, part: i32): void {
  enterPart(part);
  if (stage === Stage.List) listExamples(part);
  else if (stage === Stage.Compose) composeInputs(part);
  else if (stage === Stage.Propagate) propagate(part);
  else if (stage === Stage.DescendInputs) descendInputs(part);
  else descendSharedFactors(part);
}

/** Ends a step whose stages are complete. Returns the total loss of its examples before the step. */
export function closeBatch(): f64 {
  const sum = workspaceOf(0) + DENSE_GRADIENT;
  let loss = load<f64>(workspaceOf(0), LOSS);
  for (let part = 1; part < PARTS; part++) {
    const other = workspaceOf(part);
    for (let at: usize = 0; at < DENSE_BYTES; at += 16)
      v128.store(sum + at, f32x4.add(v128.load(sum + at), v128.load(other + at, DENSE_GRADIENT)));
    loss += load<f64>(other, LOSS);
  }
  descendDense(sum, batch.rate);
  return loss;
}

/** Returns the total loss of the examples, using the same quantised network as the search. */
export function networkLoss(positions: usize, labels: usize, examples: i32): f64 {
  let loss: f64 = 0;
  for (let index = 0; index < examples; index++) {
    const logOdds =
      f32(weightedSum<Summing>(unpack(positions + index * PACKED_BYTES))) / SCORE_UNIT;
    loss += crossEntropy(load<f32>(labels + 4 * index), logOdds, Mathf.exp(-abs(logOdds)));
  }
  return loss;
}
