// The rows of weights that one batch of positions uses. Each row gets a slot, which holds its value
// and its gradient. So the cost of a training step depends only on the number of rows used.

import { largestFactor, listedFactor, listFactors, ROWS } from "./factors";
import { addRow, allocateZeros, clearRow, ROW_BYTES, touchRow } from "./floats";
import { composeRow, descendRow, touchSquares, touchWeights } from "./parameters";

const VALUE_BYTES = ROW_BYTES / 2;

let values: usize = 0;
let gradients: usize = 0;
/** Slots are numbered from 1. */
let lastSlot = 0;
let rowsInSlots: usize = 0;
/** The address of an array with each row's slot number, or 0 if the row is not in the batch. */
let slotsOfRows: usize = 0;

export function openBatch(): void {
  if (values !== 0) return;
  values = allocateZeros((ROWS + 1) * VALUE_BYTES);
  gradients = allocateZeros((ROWS + 1) * ROW_BYTES);
  rowsInSlots = allocateZeros(4 * (ROWS + 1));
  slotsOfRows = allocateZeros(4 * ROWS);
}

/** Returns the address of a slot's value, in the format that `composeRow` writes. */
export function valueIn(slot: i32): usize {
  return values + usize(slot) * VALUE_BYTES;
}

export function gradientIn(slot: i32): usize {
  return gradients + usize(slot) * ROW_BYTES;
}

function rowIn(slot: i32): i32 {
  return load<i32>(rowsInSlots + 4 * slot);
}

export function slotOf(row: i32): i32 {
  const slot = load<i32>(slotsOfRows + 4 * row);
  if (slot !== 0) return slot;
  store<i32>(rowsInSlots + 4 * ++lastSlot, row);
  store<i32>(slotsOfRows + 4 * row, lastSlot);
  return lastSlot;
}

/** Slots are processed in groups of this size, whose rows are prefetched first. */
const GROUP = 64;

function groupEnd(first: i32, last: i32): i32 {
  return min(first + GROUP, last + 1);
}

export function composeSlots(): void {
  for (let first = 1; first <= lastSlot; first += GROUP) {
    const end = groupEnd(first, lastSlot);
    for (let slot = first; slot < end; slot++) {
      touchWeights(rowIn(slot));
      touchWeights(largestFactor(rowIn(slot)));
    }
    for (let slot = first; slot < end; slot++) composeRow(rowIn(slot), valueIn(slot));
  }
}

function passToFactors(): void {
  for (let first = 1, last = lastSlot; first <= last; first += GROUP) {
    const end = groupEnd(first, last);
    for (let slot = first; slot < end; slot++) {
      touchRow(gradientIn(slot));
      touchRow(gradientIn(slotOf(largestFactor(rowIn(slot)))));
    }
    for (let slot = first; slot < end; slot++) {
      for (let factor = listFactors(rowIn(slot)) - 1; factor >= 0; factor--)
        addRow(gradientIn(slotOf(listedFactor(factor))), gradientIn(slot));
    }
  }
}

/** Applies gradient descent to the batch's rows and their factors, then empties the slots. */
export function closeBatch(rate: f32): void {
  passToFactors();
  for (let first = 1; first <= lastSlot; first += GROUP) {
    const end = groupEnd(first, lastSlot);
    for (let slot = first; slot < end; slot++) {
      touchWeights(rowIn(slot));
      touchSquares(rowIn(slot));
      touchRow(gradientIn(slot));
    }
    for (let slot = first; slot < end; slot++) {
      descendRow(rowIn(slot), gradientIn(slot), rate);
      clearRow(gradientIn(slot));
      store<i32>(slotsOfRows + 4 * rowIn(slot), 0);
    }
  }
  lastSlot = 0;
}
