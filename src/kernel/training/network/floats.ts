// Arithmetic on arrays of 32-bit floats in memory. A row has `LANES` floats.

import { sumOfFloats } from "../../eval/network/network";
import { LANES } from "../../eval/network/weights";

export const ROW_BYTES: usize = 4 * LANES;

function addFour(target: usize, source: usize, offset: usize): void {
  v128.store(target + offset, f32x4.add(v128.load(target + offset), v128.load(source + offset)));
}

export function addRow(target: usize, source: usize): void {
  for (let at: usize = 0; at < ROW_BYTES; at += 64) {
    addFour(target, source, at);
    addFour(target, source, at + 16);
    addFour(target, source, at + 32);
    addFour(target, source, at + 48);
  }
}

function addScaledFour(target: usize, source: usize, factors: v128, offset: usize): void {
  const term = f32x4.mul(factors, v128.load(source + offset));
  v128.store(target + offset, f32x4.add(v128.load(target + offset), term));
}

export function addScaledRow(target: usize, source: usize, factor: f32): void {
  const factors = f32x4.splat(factor);
  for (let at: usize = 0; at < ROW_BYTES; at += 64) {
    addScaledFour(target, source, factors, at);
    addScaledFour(target, source, factors, at + 16);
    addScaledFour(target, source, factors, at + 32);
    addScaledFour(target, source, factors, at + 48);
  }
}

/** Clears a row. This is faster than `memory.fill`, which calls out of WebAssembly. */
export function clearRow(row: usize): void {
  for (let at: usize = 0; at < ROW_BYTES; at += 16) v128.store(row + at, f32x4.splat(0));
}

export function copyRow(target: usize, source: usize): void {
  for (let at: usize = 0; at < ROW_BYTES; at += 16) v128.store(target + at, v128.load(source + at));
}

export function dotProduct(a: usize, b: usize): f32 {
  let sums = f32x4.splat(0);
  for (let at: usize = 0; at < ROW_BYTES; at += 16)
    sums = f32x4.add(sums, f32x4.mul(v128.load(a + at), v128.load(b + at)));
  return sumOfFloats(sums);
}

export function within(lanes: v128, least: f32, most: f32): v128 {
  return f32x4.pmin(f32x4.pmax(lanes, f32x4.splat(least)), f32x4.splat(most));
}

/** Nothing reads this. It only keeps the compiler from removing the loads of `touchRow`. */
export let touched = 0;

/**
 * Prefetches both cache lines of a row. WebAssembly has no prefetch instruction, so this uses
 * ordinary loads. In a short loop the CPU runs them in parallel, which hides the memory latency.
 */
export function touchRow(row: usize): void {
  touched = load<i32>(row) | load<i32>(row, 64);
}

/** Allocates zeroed memory that is aligned to a cache line. */
export function allocateZeros(bytes: usize): usize {
  const address = (heap.alloc(bytes + 64) + 63) & ~usize(63);
  memory.fill(address, 0, bytes);
  return address;
}
