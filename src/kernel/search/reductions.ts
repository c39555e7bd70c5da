// Late move reductions (LMR): a late quiet move is seldom best, so it first gets less depth.

import {
  LMR_AFTER,
  LMR_BEHIND,
  LMR_DEPTH,
  LMR_GROWTH,
  LMR_LESS,
  LMR_ROOT,
  LMR_SHARP,
  LMR_TWICE_AFTER,
  LMR_WORSE,
} from "./parameters";

/** A reduction is added up in these units: hundredths of a ply, times two factors of sixteen. */
const PLY = 100 * 16 * 16;
const PERCENT = PLY / 100;
/** A node that is this far below alpha gets the whole of `LMR_BEHIND`. */
const FAR_BEHIND = 20;
/** `LMR_WORSE` counts a move's shortfall only between these limits. */
const MIN_SHORTFALL = -10;
const MAX_SHORTFALL = 40;
/** The number of root moves that are never reduced. */
const FULL_ROOT_MOVES = 2;

/** Stands for the shortfall of a move that offers or threatens a capture, which has none. */
export const SHARP = i32.MIN_VALUE;

/** Approximates 16 times log2, from a float's exponent and the top bits of its mantissa. */
function log2Sixteenths(value: i32): i32 {
  return (reinterpret<i32>(f32(value)) >> 19) - 127 * 16;
}

function grown(tried: i32, depth: i32): i32 {
  return LMR_GROWTH.value * log2Sixteenths(depth) * log2Sixteenths(tried + 1);
}

function isReduced(tried: i32, depth: i32): bool {
  return depth >= LMR_DEPTH.value && tried >= LMR_AFTER.value;
}

/**
 * `deficit` is how far the static evaluation is below alpha before the move, and `shortfall` is how
 * far below alpha it is after the move.
 */
export function lateMoveReduction(
  tried: i32,
  depth: i32,
  pvNode: bool,
  deficit: i32,
  shortfall: i32,
): i32 {
  if (!isReduced(tried, depth)) return 0;
  const least = !pvNode && tried >= LMR_TWICE_AFTER.value ? 2 : 1;
  const behind = (min(deficit, FAR_BEHIND) * LMR_BEHIND.value * PERCENT) / FAR_BEHIND;
  const usual = max(least * PLY, grown(tried, depth) + behind);
  const counted = max(MIN_SHORTFALL, min(shortfall, MAX_SHORTFALL));
  const more = shortfall === SHARP ? -LMR_SHARP.value : (counted * LMR_WORSE.value) / 10;
  const plies = (usual + (more - LMR_LESS.value) * PERCENT) / PLY;
  return max(0, min(plies, max(least, depth - 2)));
}

export function rootReduction(tried: i32, depth: i32): i32 {
  if (!LMR_ROOT.on || tried < FULL_ROOT_MOVES || !isReduced(tried, depth)) return 0;
  return max(1, min((grown(tried, depth) * LMR_ROOT.value) / (100 * PLY), depth - 2));
}
