// Late move reductions (LMR): a late quiet move is seldom best, so it first gets less depth.

import { LMR_AFTER, LMR_BEHIND, LMR_DEPTH, LMR_GROWTH, LMR_TWICE_AFTER } from "./parameters";

/** A reduction is added up in these units: hundredths of a ply, times two factors of sixteen. */
const PLY = 100 * 16 * 16;
/** A node that is this far below alpha gets the whole of `LMR_BEHIND`. */
const FAR_BEHIND = 20;

/** Approximates 16 times log2, from a float's exponent and the top bits of its mantissa. */
function log2Sixteenths(value: i32): i32 {
  return (reinterpret<i32>(f32(value)) >> 19) - 127 * 16;
}

/** `deficit` is how far the static evaluation is below alpha. Such a node will probably fail low. */
export function lateMoveReduction(tried: i32, depth: i32, pvNode: bool, deficit: i32): i32 {
  if (depth < LMR_DEPTH.value || tried < LMR_AFTER.value) return 0;
  const least = !pvNode && tried >= LMR_TWICE_AFTER.value ? 2 : 1;
  const grown = LMR_GROWTH.value * log2Sixteenths(depth) * log2Sixteenths(tried + 1);
  const behind = (min(deficit, FAR_BEHIND) * LMR_BEHIND.value * (PLY / 100)) / FAR_BEHIND;
  return max(least, min((grown + behind) / PLY, depth - 2));
}
