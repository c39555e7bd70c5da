// The network's weights, in the form that is stored in files and the form that the search reads.
// The stored form is the dense layers as 32-bit floats, then a row of signed bytes for each input.

import { clearScoreCache } from "./cache";
import { blackView, INPUTS, prepareBlackView } from "./inputs";

/** The layout version. Increase it when a weight changes meaning, so old files are rejected. */
export const NETWORK_LAYOUT = 1;

/** The number of weights for each input, which is also the size of each side's accumulator. */
export const LANES = 32;
export const HIDDEN = 16;

/** The fixed-point value of 1 in an accumulator and its rows. */
export const LANE_UNIT = 256;
/** Converts the output's log-odds to a score. It makes a man worth about 100 early in a game. */
export const SCORE_UNIT: f32 = 70;

// Where each part of the dense layers begins, in bytes.
export const LANE_BIASES: usize = 0;
/** For each hidden unit: the weights for the mover's values, then those for the opponent's. */
export const HIDDEN_WEIGHTS: usize = LANE_BIASES + 4 * LANES;
export const HIDDEN_BIASES: usize = HIDDEN_WEIGHTS + 4 * LANES * HIDDEN;
export const OUTPUT_WEIGHTS: usize = HIDDEN_BIASES + 4 * HIDDEN;
/** The weights that connect the four values of `materialLead` directly to the output. */
export const LEAD_WEIGHTS: usize = OUTPUT_WEIGHTS + 4 * HIDDEN;
export const DENSE_BYTES: usize = LEAD_WEIGHTS + 16;

export const NETWORK_BYTES = i32(DENSE_BYTES) + INPUTS * LANES;

/** A hidden weight within this limit cannot make a 32-bit sum overflow. */
export const LARGEST_HIDDEN_WEIGHT: f32 = 7.9;
export const HIDDEN_WEIGHT_UNIT: f32 = 2048;

/**
 * A paired row holds an input's weights for both sides in one cache line. Each high byte is White's
 * weight, and each low byte is Black's weight plus 128.
 */
export const PAIRED_ROW_BYTES = 2 * LANES;

// The dense layers as 16-bit numbers. The hidden weights are stored once for each side to move,
// with the weights for White's products first.
export const QUANTISED_BIASES = memory.data(2 * LANES, 64);
export const QUANTISED_WEIGHTS = memory.data(2 * 2 * LANES * HIDDEN, 64);

/** These addresses are in shared memory, for all search threads. They are 0 without a network. */
@unmanaged
class Addresses {
  stored: usize;
  pairedRows: usize;
}

export const addresses = changetype<Addresses>(memory.data(offsetof<Addresses>(), 8));

/**
 * Returns the address at which the TypeScript caller writes the network. The memory is allocated on
 * demand, because most kernel instances never need it.
 */
export function networkAddress(): usize {
  if (addresses.stored === 0) {
    prepareBlackView();
    addresses.stored = heap.alloc(NETWORK_BYTES);
    const rows = heap.alloc((INPUTS + 1) * PAIRED_ROW_BYTES);
    addresses.pairedRows = (rows + PAIRED_ROW_BYTES - 1) & ~usize(PAIRED_ROW_BYTES - 1);
  }
  return addresses.stored;
}

export function storedRow(input: i32): usize {
  return addresses.stored + DENSE_BYTES + usize(input * LANES);
}

function pairRows(input: i32): void {
  const white = storedRow(input);
  const black = storedRow(blackView(input));
  const paired = addresses.pairedRows + usize(input * PAIRED_ROW_BYTES);
  for (let lane: usize = 0; lane < usize(LANES); lane += 8) {
    const high = i16x8.shl(v128.load8x8_s(white + lane), 8);
    const low = i16x8.add(v128.load8x8_s(black + lane), i16x8.splat(128));
    v128.store(paired + 2 * lane, v128.or(high, low));
  }
}

function quantised(offset: usize, unit: f32): i16 {
  return i16(nearest(unit * load<f32>(addresses.stored + offset)));
}

/** Call this after writing a network at `networkAddress`. */
export function networkChanged(): void {
  clearScoreCache();
  for (let input = 0; input < INPUTS; input++) pairRows(input);
  for (let lane = 0; lane < LANES; lane++)
    store<i16>(2 * lane, quantised(LANE_BIASES + 4 * lane, f32(LANE_UNIT)), QUANTISED_BIASES);
  for (let index = 0; index < LANES * HIDDEN; index++) {
    const weight = quantised(HIDDEN_WEIGHTS + 4 * index, HIDDEN_WEIGHT_UNIT);
    store<i16>(2 * index, weight, QUANTISED_WEIGHTS);
    store<i16>(2 * (LANES * HIDDEN + (index ^ (LANES / 2))), weight, QUANTISED_WEIGHTS);
  }
}
