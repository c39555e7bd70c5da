// The lines along which kings move, precomputed for every square.

import { bit, BOARD, DOWN, DOWN_LEFT, DOWN_RIGHT, highest, lowest, RIGHT } from "./bitboard";

// An axis is a line through a square, numbered as in `STEPS`.
export const LEFT_DIAGONAL = 0;
export const RIGHT_DIAGONAL = 1;
export const ROW = 2;
export const COLUMN = 3;
const AXES = 4;

const STEPS = memory.data<i32>([DOWN_LEFT, DOWN_RIGHT, RIGHT, DOWN]);
const RAYS_DOWN = memory.data(64 * AXES * 8, 64);
const RAYS_UP = memory.data(64 * AXES * 8, 64);
const AXES_BETWEEN = memory.data(64 * 64, 64);

export function stepOf(axis: i32): i32 {
  return load<i32>(axis << 2, STEPS);
}

function slot(square: i32, axis: i32): usize {
  return usize((square * AXES + axis) << 3);
}

/** Every square from `square` to the edge, towards the higher bits. */
export function rayDown(square: i32, axis: i32): u64 {
  return load<u64>(slot(square, axis), RAYS_DOWN);
}

export function rayUp(square: i32, axis: i32): u64 {
  return load<u64>(slot(square, axis), RAYS_UP);
}

/** The axis that joins two squares in line with each other. */
export function axisBetween(square: i32, other: i32): i32 {
  return load<u8>((square << 6) | other, AXES_BETWEEN);
}

/** The empty squares of a ray, up to its first piece. */
export function slideDown(square: i32, axis: i32, empty: u64): u64 {
  const ray = rayDown(square, axis);
  const blockers = ray & ~empty;
  return ray & ~blockers & (blockers - 1);
}

export function slideUp(square: i32, axis: i32, empty: u64): u64 {
  const ray = rayUp(square, axis);
  // Bit 0 acts as the blocker if there is none. The mask `empty` removes a real blocker's square.
  return ray & empty & (~u64(0) << u64(highest((ray & ~empty) | 1)));
}

/** The empty squares that a king on `square` can reach along an axis, in both directions. */
export function slide(square: i32, axis: i32, empty: u64): u64 {
  return slideDown(square, axis, empty) | slideUp(square, axis, empty);
}

export function kingTargets(square: i32, empty: u64): u64 {
  return slide(square, LEFT_DIAGONAL, empty) | slide(square, RIGHT_DIAGONAL, empty);
}

function trace(square: i32, step: i32): u64 {
  let ray: u64 = 0;
  for (let at = square + step; u32(at) < 64 && (BOARD & bit(at)) !== 0; at += step) ray |= bit(at);
  return ray;
}

for (let squares = BOARD; squares !== 0; squares &= squares - 1) {
  const square = lowest(squares);
  for (let axis = 0; axis < AXES; axis++) {
    store<u64>(slot(square, axis), trace(square, stepOf(axis)), RAYS_DOWN);
    store<u64>(slot(square, axis), trace(square, -stepOf(axis)), RAYS_UP);
    for (let line = rayDown(square, axis) | rayUp(square, axis); line !== 0; line &= line - 1) {
      store<u8>((square << 6) | lowest(line), axis, AXES_BETWEEN);
    }
  }
}
