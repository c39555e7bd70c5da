// The rows that one batch of positions uses. Each gets a slot, with its value and its gradient, so a
// step costs only as much as the rows that it touches.

import { INPUTS } from "../../eval/network/inputs";
import { listedFactor, listFactors, ROWS } from "./factors";
import { addRow, allocateZeros, clearRow, ROW_BYTES } from "./floats";
import { composeRow, descendRow } from "./parameters";

const VALUE_BYTES = ROW_BYTES / 2;

let values: usize = 0;
let gradients: usize = 0;
/** Slots are numbered from 1. */
let lastSlot = 0;
let rowsInSlots: usize = 0;
/** Each row's slot, or 0. */
let slotsOfRows: usize = 0;

export function openBatch(): void {
  if (values !== 0) return;
  values = allocateZeros((ROWS + 1) * VALUE_BYTES);
  gradients = allocateZeros((ROWS + 1) * ROW_BYTES);
  rowsInSlots = allocateZeros(4 * (ROWS + 1));
  slotsOfRows = allocateZeros(4 * ROWS);
}

/** As `composeRow` writes it. */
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

/** Works out the values of all slots. In a loop of its own, the cache misses overlap. */
export function composeSlots(): void {
  for (let slot = 1; slot <= lastSlot; slot++) composeRow(rowIn(slot), valueIn(slot));
}

/** Passes each input's gradient on to its factors, and moves all those rows down their gradients. */
export function closeBatch(rate: f32): void {
  for (let slot = lastSlot; slot > 0; slot--) {
    for (let factor = listFactors(rowIn(slot)) - 1; factor >= 0; factor--)
      addRow(gradientIn(slotOf(listedFactor(factor))), gradientIn(slot));
  }
  for (; lastSlot > 0; lastSlot--) {
    descendRow(rowIn(lastSlot), gradientIn(lastSlot), rate);
    clearRow(gradientIn(lastSlot));
    store<i32>(slotsOfRows + 4 * rowIn(lastSlot), 0);
  }
}
