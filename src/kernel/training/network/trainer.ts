// Trains the network on examples that the TypeScript caller has put in memory: an array of packed
// positions, and an array of their labels, each a 32-bit float from 0 to 1.

import { weightedSum } from "../../eval/evaluate";
import { Summing } from "../../eval/features";
import { DENSE_BYTES, SCORE_UNIT } from "../../eval/network/weights";
import { PACKED_BYTES, unpack } from "../../eval/packed-positions";
import { randomBelow } from "../../random";
import { crossEntropy, expectedScore } from "../loss";
import { backward, DENSE_GRADIENT, forward } from "./backpropagation";
import { closeBatch, composeSlots, openBatch } from "./batch";
import { descendDense } from "./parameters";
import { listSlots, LONGEST_SLOT_LIST, SlotList } from "./slot-list";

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

const LARGEST_BATCH = 1 << 15;
let slotLists: usize = 0;

function listBatch(positions: usize, examples: i32): SlotList {
  if (slotLists === 0) slotLists = heap.alloc(LARGEST_BATCH * LONGEST_SLOT_LIST);
  openBatch();
  let slots = changetype<SlotList>(slotLists);
  for (let index = 0; index < examples; index++, slots = slots.next)
    listSlots(unpack(positions + index * PACKED_BYTES), slots);
  composeSlots();
  return changetype<SlotList>(slotLists);
}

/**
 * Takes one gradient descent step on at most `LARGEST_BATCH` examples. Returns their loss before
 * the step.
 */
export function trainNetwork(positions: usize, labels: usize, examples: i32, rate: f32): f64 {
  let slots = listBatch(positions, examples);
  memory.fill(DENSE_GRADIENT, 0, DENSE_BYTES);
  let loss: f64 = 0;
  for (let index = 0; index < examples; index++, slots = slots.next) {
    const position = unpack(positions + index * PACKED_BYTES);
    const label = load<f32>(labels + 4 * index);
    const logOdds = forward(position, slots);
    const odds = Mathf.exp(-abs(logOdds));
    loss += crossEntropy(label, logOdds, odds);
    backward(position, slots, expectedScore(logOdds, odds) - label);
  }
  closeBatch(rate);
  descendDense(DENSE_GRADIENT, rate);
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
