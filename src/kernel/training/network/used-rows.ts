// The rows of weights that a batch uses. Only those are composed and updated, so a step on a small
// batch is cheap.

import { INPUTS, MATERIAL } from "../../eval/network/inputs";
import { WINDOW_ENTRIES, WINDOWS } from "../../eval/windows";
import { batch, Example, firstExample, firstIndex } from "./batch";
import { ANY_WINDOW, factorCount, factorOf, firstFactor, ROWS } from "./factors";
import { addRow, allocateZeros, clearRow, ROW_BYTES, touchRow } from "./floats";
import { composeRow, descendRow, touchSquares, touchWeights } from "./parameters";
import { PARTS, ROW_SUM, shareStart, workspace } from "./parts";

const VALUE_BYTES = ROW_BYTES / 2;

/** The addresses of four arrays, in shared memory. */
@unmanaged
class Arrays {
  values: usize;
  gradients: usize;
  /** For each row, a byte that is 1 if the batch uses the row. */
  marks: usize;
  /** The used inputs of each part, in a list that ends with -1. */
  lists: usize;
}

const arrays = changetype<Arrays>(memory.data(offsetof<Arrays>(), 8));

export function allocateUsedRows(): void {
  if (arrays.values !== 0) return;
  arrays.values = allocateZeros(INPUTS * VALUE_BYTES);
  arrays.gradients = allocateZeros(ROWS * ROW_BYTES);
  arrays.marks = allocateZeros(ROWS);
  arrays.lists = allocateZeros(4 * (INPUTS + PARTS));
}

/** Returns the address of an input's value, in the format that `composeRow` writes. */
export function valueOf(input: i32): usize {
  return arrays.values + usize(input) * VALUE_BYTES;
}

function gradientOf(row: i32): usize {
  return arrays.gradients + usize(row) * ROW_BYTES;
}

function isUsed(row: i32): bool {
  return load<bool>(arrays.marks + usize(row));
}

function setUsed(row: i32, used: bool): void {
  store<bool>(arrays.marks + usize(row), used);
}

export function useRows(example: Example): void {
  for (let index = 0, length = example.length; index < length; index++) {
    // Threads may mark the same row. Writing only once keeps them from fighting over its cache line.
    if (!isUsed(example.row(0, index))) setUsed(example.row(0, index), true);
    if (!isUsed(example.row(1, index))) setUsed(example.row(1, index), true);
  }
}

function firstInput(part: i32): i32 {
  return part <= WINDOWS ? part * WINDOW_ENTRIES : INPUTS;
}

function listOf(part: i32): usize {
  return arrays.lists + 4 * usize(firstInput(part) + part);
}

function listUsedInputs(part: i32): void {
  let at = listOf(part);
  for (let input = firstInput(part), end = firstInput(part + 1); input < end; input++) {
    store<i32>(at, input);
    at += 4 * usize(isUsed(input));
  }
  store<i32>(at, -1);
}

export function composeInputs(part: i32): void {
  listUsedInputs(part);
  for (let at = listOf(part), input = 0; (input = load<i32>(at)) >= 0; at += 4) {
    touchWeights(input);
    touchWeights(ANY_WINDOW + (u32(input) % WINDOW_ENTRIES));
  }
  for (let at = listOf(part), input = 0; (input = load<i32>(at)) >= 0; at += 4)
    composeRow(input, valueOf(input));
}

function addSlopes(example: Example, index: i32): void {
  addRow(gradientOf(example.row(0, index)), example.slopes(0));
  addRow(gradientOf(example.row(1, index)), example.slopes(1));
}

/** Adds up the gradients of a part's inputs, over the whole batch. */
function gatherGradients(part: i32): void {
  for (let source = 0; firstIndex(source) < batch.size; source++) {
    let example = firstExample(source);
    for (let left = firstIndex(source + 1) - firstIndex(source); left > 0; left--) {
      const end = part < WINDOWS ? part + 1 : example.length;
      for (let index = part; index < end; index++) addSlopes(example, index);
      example = example.next;
    }
  }
}

function release(row: i32): void {
  clearRow(gradientOf(row));
  setUsed(row, false);
}

/** Updates a part's inputs, and the factors that only those inputs have. */
export function descendInputs(part: i32): void {
  for (let at = listOf(part), input = 0; (input = load<i32>(at)) >= 0; at += 4) {
    touchRow(gradientOf(input));
    touchWeights(input);
    touchSquares(input);
  }
  gatherGradients(part);
  for (let at = listOf(part), input = 0; (input = load<i32>(at)) >= 0; at += 4) {
    for (let index = factorCount(input) - 1; index >= 0; index--) {
      const factor = factorOf(input, index);
      addRow(gradientOf(factor), gradientOf(input));
      setUsed(factor, true);
    }
    descendRow(input, gradientOf(input), batch.rate);
    if (input >= MATERIAL) release(input);
  }
  for (let row = firstFactor(part), end = firstFactor(part + 1); row < end; row++) {
    if (!isUsed(row)) continue;
    descendRow(row, gradientOf(row), batch.rate);
    release(row);
  }
}

/** Updates a share of the factors that all windows have in common, and releases their inputs. */
export function descendSharedFactors(part: i32): void {
  const sum = workspace + ROW_SUM;
  const end = shareStart(WINDOW_ENTRIES, part + 1);
  for (let squares = shareStart(WINDOW_ENTRIES, part); squares < end; squares++) {
    let used = false;
    clearRow(sum);
    for (let input = squares; input < MATERIAL; input += WINDOW_ENTRIES) {
      if (!isUsed(input)) continue;
      used = true;
      addRow(sum, gradientOf(input));
      release(input);
    }
    if (used) descendRow(ANY_WINDOW + squares, sum, batch.rate);
  }
}
