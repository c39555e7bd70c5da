// The neural evaluation: a small quantised network over the patterns.
//
//     inputs        about 17 are on, and each has a row of 32 numbers
//     accumulators  the sum of those rows, as each side sees the board, clipped to between 0 and 1
//     products      the first half of each accumulator times its second half: 32 in all
//     hidden units  16 rectified sums of the products; the first is left linear
//     output        a weighted sum of the hidden units and of the lead in material
//
// A move changes up to half of the inputs, so the accumulators are not updated incrementally.

import { count } from "../../board/bitboard";
import { hashKey } from "../../board/hash-key";
import { Position } from "../../board/position";
import { cachedScore, cacheScore, isCached } from "./cache";
import { listedInput, listInputs } from "./inputs";
import {
  addresses,
  HIDDEN,
  HIDDEN_BIASES,
  HIDDEN_WEIGHT_UNIT,
  LANE_UNIT,
  LANES,
  LEAD_WEIGHTS,
  OUTPUT_WEIGHTS,
  PAIRED_ROW_BYTES,
  QUANTISED_BIASES,
  QUANTISED_WEIGHTS,
  SCORE_UNIT,
} from "./weights";

/** Each 16-bit product is shifted right by this many bits, so the hidden sums fit in 32 bits. */
const PRODUCT_SHIFT = 4;
const HIDDEN_UNIT = f32((LANE_UNIT * LANE_UNIT) >> PRODUCT_SHIFT) * HIDDEN_WEIGHT_UNIT;

/**
 * Returns the lead of the side to move in men, in first kings (at most one for each side) and in
 * further kings. The fourth value is always 1, so its weight is the bonus for having the move.
 */
export function materialLead(position: Position): v128 {
  const kings = position.kings;
  const men = count(position.own & ~kings) - count(position.enemy & ~kings);
  const own = count(position.own & kings);
  const enemy = count(position.enemy & kings);
  const first = min(own, 1) - min(enemy, 1);
  return f32x4.convert_i32x4_s(i32x4(men, first, own - enemy - first, 1));
}

/** The minimum outputs of four hidden units, from `first` on. All but unit 0 use ReLU. */
export function floorOf(first: i32): v128 {
  return first === 0 ? f32x4(-Infinity, 0, 0, 0) : f32x4.splat(0);
}

export function sumOfFloats(lanes: v128): f32 {
  const pairs = f32x4.add(lanes, f32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

function clipped(sum: v128, biasOffset: usize): v128 {
  const lanes = i16x8.add(sum, v128.load(biasOffset, QUANTISED_BIASES));
  return i16x8.min_s(i16x8.max_s(lanes, i16x8.splat(0)), i16x8.splat(i16(LANE_UNIT - 1)));
}

/** Multiplies eight values from an accumulator's first half by eight from its second half. */
function products(first: v128, second: v128, biasOffset: usize): v128 {
  const whole = i16x8.mul(clipped(first, biasOffset), clipped(second, biasOffset + LANES));
  return i16x8.shr_u(whole, PRODUCT_SHIFT);
}

/** Extracts Black's sums from the packed sums of both sides. `excess` is 128 for each row added. */
function blackLanes(paired: v128, white: v128, excess: v128): v128 {
  return i16x8.sub(i16x8.sub(paired, i16x8.shl(white, 8)), excess);
}

/** Returns four partial sums, which add up to the weighted sum of one hidden unit's inputs. */
function partialSums(a: v128, b: v128, c: v128, d: v128, weights: usize): v128 {
  return i32x4.add(
    i32x4.add(
      i32x4.dot_i16x8_s(a, v128.load(weights, 0)),
      i32x4.dot_i16x8_s(b, v128.load(weights, 16)),
    ),
    i32x4.add(
      i32x4.dot_i16x8_s(c, v128.load(weights, 32)),
      i32x4.dot_i16x8_s(d, v128.load(weights, 48)),
    ),
  );
}

function interleavedSum(a: v128, b: v128): v128 {
  return i32x4.add(i32x4.shuffle(a, b, 0, 4, 1, 5), i32x4.shuffle(a, b, 2, 6, 3, 7));
}

/** Returns the contribution to the output of four hidden units, starting at unit `first`. */
function outputsOf(a: v128, b: v128, c: v128, d: v128, turn: i32, first: i32): v128 {
  const weights = QUANTISED_WEIGHTS + usize(2 * LANES * (turn * HIDDEN + first));
  const low = interleavedSum(
    partialSums(a, b, c, d, weights),
    partialSums(a, b, c, d, weights + 2 * LANES),
  );
  const high = interleavedSum(
    partialSums(a, b, c, d, weights + 4 * LANES),
    partialSums(a, b, c, d, weights + 6 * LANES),
  );
  const sums = i32x4.add(i64x2.shuffle(low, high, 0, 2), i64x2.shuffle(low, high, 1, 3));

  const dense = addresses.stored + usize(4 * first);
  const scaled = f32x4.mul(f32x4.convert_i32x4_s(sums), f32x4.splat(1 / HIDDEN_UNIT));
  const units = f32x4.pmax(f32x4.add(scaled, v128.load(dense, HIDDEN_BIASES)), floorOf(first));
  return f32x4.mul(units, v128.load(dense, OUTPUT_WEIGHTS));
}

function forwardPass(position: Position): i32 {
  const rows = addresses.pairedRows;
  // WebAssembly has no arrays of registers, so each 32-value accumulator is four SIMD variables.
  let paired0 = i16x8.splat(0);
  let paired1 = paired0;
  let paired2 = paired0;
  let paired3 = paired0;
  let white0 = paired0;
  let white1 = paired0;
  let white2 = paired0;
  let white3 = paired0;
  const length = listInputs(position);
  for (let index = 0; index < length; index++) {
    const row = rows + usize(listedInput(index) * PAIRED_ROW_BYTES);
    const lanes0 = v128.load(row, 0);
    const lanes1 = v128.load(row, 16);
    const lanes2 = v128.load(row, 32);
    const lanes3 = v128.load(row, 48);
    paired0 = i16x8.add(paired0, lanes0);
    paired1 = i16x8.add(paired1, lanes1);
    paired2 = i16x8.add(paired2, lanes2);
    paired3 = i16x8.add(paired3, lanes3);
    white0 = i16x8.add(white0, i16x8.shr_s(lanes0, 8));
    white1 = i16x8.add(white1, i16x8.shr_s(lanes1, 8));
    white2 = i16x8.add(white2, i16x8.shr_s(lanes2, 8));
    white3 = i16x8.add(white3, i16x8.shr_s(lanes3, 8));
  }

  const excess = i16x8.splat(i16(128 * length));
  const a = products(white0, white2, 0);
  const b = products(white1, white3, 16);
  const c = products(blackLanes(paired0, white0, excess), blackLanes(paired2, white2, excess), 0);
  const d = products(blackLanes(paired1, white1, excess), blackLanes(paired3, white3, excess), 16);

  let outputs = f32x4.mul(materialLead(position), v128.load(addresses.stored, LEAD_WEIGHTS));
  outputs = f32x4.add(outputs, outputsOf(a, b, c, d, position.turn, 0));
  for (let first = 4; first < HIDDEN; first += 4)
    outputs = f32x4.add(outputs, outputsOf(a, b, c, d, position.turn, first));
  return i32(nearest(SCORE_UNIT * sumOfFloats(outputs)));
}

/** Returns the network's score, which is added to the material, for the side to move. */
export function network(position: Position): i32 {
  if (addresses.pairedRows === 0) return 0;
  const key = hashKey(position);
  if (!isCached(key)) cacheScore(key, forwardPass(position));
  return cachedScore(key);
}
