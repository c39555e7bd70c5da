// The network during training: float weights, shared factors, and the optimiser's state.

import { INPUTS, isImpossible, KING_SQUARES, MATERIAL } from "../../eval/network/inputs";
import {
  DENSE_BYTES,
  HIDDEN,
  HIDDEN_WEIGHTS,
  LANE_BIASES,
  LANE_UNIT,
  LANES,
  LARGEST_HIDDEN_WEIGHT,
  networkAddress,
  networkChanged,
  OUTPUT_WEIGHTS,
  storedRow,
} from "../../eval/network/weights";
import { WINDOW_ENTRIES } from "../../eval/windows";
import { randomBelow, seedRandom } from "../../random";
import { ANY_WINDOW, factorCount, factorOf, HALVES, ROWS } from "./factors";
import { addRow, allocateZeros, copyRow, ROW_BYTES, touchRow, within } from "./floats";
import { ROW_SUM, workspace } from "./parts";

/** The update rate of RMSProp's running mean of the squared gradients. */
const FADING: f32 = 0.01;
/** RMSProp's epsilon. The larger value keeps rarely used rows from taking large steps. */
const COMMON_DAMPING: f32 = 0.001;
const RARE_DAMPING: f32 = 0.1;
/** Common factors get a lower learning rate, because dozens of them change one sum together. */
const COMMON_FACTOR_RATE: f32 = 0.12;
/** At each step a row shrinks by this fraction times the learning rate, to reduce overfitting. */
const NEW_DECAY: f32 = 0.4;
/** The rows of a trained network shrink less, because they hold what it learned from other games. */
const TRAINED_DECAY: f32 = 0.1;

const LARGEST_LANE: f32 = 127;

/** This state is in shared memory, so that every thread sees it. */
@unmanaged
class Training {
  /** The address of each row's weights, followed by the mean squared gradient of each weight. */
  rows: usize;
  /** Stored weights are rounded to multiples of this. A larger value gives a smaller file. */
  grain: f32;
  decay: f32;
}

const training = changetype<Training>(memory.data(offsetof<Training>(), 8));

/** The weights of the dense layers, followed by the mean squared gradient of each weight. */
export const DENSE = memory.data(2 * i32(DENSE_BYTES), 64);

function rowAt(row: i32): usize {
  return training.rows + usize(row) * 2 * ROW_BYTES;
}

export function touchWeights(row: i32): void {
  touchRow(rowAt(row));
}

export function touchSquares(row: i32): void {
  touchRow(rowAt(row) + ROW_BYTES);
}

function randomise(address: usize, floats: i32, largest: f32): void {
  for (let index = 0; index < floats; index++)
    store<f32>(address + 4 * index, largest * (f32(randomBelow(2001)) / 1000 - 1));
}

/** Initialises the weights randomly, so that every unit starts different and active. */
function initialiseWeights(): void {
  for (let row = HALVES; row < ROWS; row++) randomise(rowAt(row), LANES, 0.025);
  randomise(DENSE + HIDDEN_WEIGHTS, LANES * HIDDEN, 0.3);
  for (let lane = 0; lane < LANES; lane++) store<f32>(DENSE + 4 * lane, 0.5, LANE_BIASES);
  for (let unit = 0; unit < HIDDEN; unit++)
    store<f32>(DENSE + 4 * unit, (unit & 1) === 0 ? 0.5 : -0.5, OUTPUT_WEIGHTS);
}

export function resetParameters(seed: u32, grain: i32): void {
  seedRandom(seed);
  training.grain = f32(grain);
  const stored = networkAddress();
  const bytes = usize(ROWS) * 2 * ROW_BYTES;
  if (training.rows === 0) training.rows = allocateZeros(bytes);
  else memory.fill(training.rows, 0, bytes);
  memory.copy(DENSE, stored, DENSE_BYTES);
  memory.fill(DENSE + DENSE_BYTES, 0, DENSE_BYTES);
  for (let input = 0; input < INPUTS; input++) {
    for (let lane = 0; lane < LANES; lane++)
      store<f32>(rowAt(input) + 4 * lane, f32(load<i8>(storedRow(input) + lane)) / f32(LANE_UNIT));
  }
  const isNew = load<f32>(DENSE, OUTPUT_WEIGHTS) === 0;
  training.decay = isNew ? NEW_DECAY : TRAINED_DECAY;
  if (isNew) initialiseWeights();
}

function inLaneUnits(floats: v128, grain: f32): v128 {
  const grains = f32x4.nearest(f32x4.mul(floats, f32x4.splat(f32(LANE_UNIT) / grain)));
  const most = floor(LARGEST_LANE / grain);
  return i32x4.trunc_sat_f32x4_s(f32x4.mul(within(grains, -most, most), f32x4.splat(grain)));
}

/**
 * Writes the sum of an input's row and its factors' rows, as 16-bit numbers. They are rounded as in
 * the stored network, so that training adapts to the rounding.
 */
export function composeRow(input: i32, target: usize): void {
  const sum = workspace + ROW_SUM;
  copyRow(sum, rowAt(input));
  if (input < MATERIAL) addRow(sum, rowAt(ANY_WINDOW + (input % WINDOW_ENTRIES)));
  for (let index = factorCount(input) - 1; index >= 0; index--)
    addRow(sum, rowAt(factorOf(input, index)));
  const grain = training.grain;
  for (let at: usize = 0; at < ROW_BYTES; at += 32) {
    const low = inLaneUnits(v128.load(sum + at), grain);
    const high = inLaneUnits(v128.load(sum + at, 16), grain);
    v128.store(target + at / 2, i16x8.narrow_i32x4_s(low, high));
  }
}

function descend(
  weights: usize,
  bytes: usize,
  gradient: usize,
  rate: f32,
  damping: f32,
  decay: f32,
): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const slope = v128.load(gradient + at);
    const kept = f32x4.mul(v128.load(weights + bytes + at), f32x4.splat(1 - FADING));
    // The lower bound keeps an inactive unit's mean square from becoming a denormal, which is slow.
    const added = f32x4.pmax(f32x4.mul(slope, slope), f32x4.splat(1e-12));
    const square = f32x4.add(kept, f32x4.mul(added, f32x4.splat(FADING)));
    const step = f32x4.div(slope, f32x4.add(f32x4.sqrt(square), f32x4.splat(damping)));
    const shrunk = f32x4.mul(v128.load(weights + at), f32x4.splat(1 - rate * decay));
    v128.store(weights + bytes + at, square);
    v128.store(weights + at, f32x4.sub(shrunk, f32x4.mul(step, f32x4.splat(rate))));
  }
}

export function descendRow(row: i32, gradient: usize, rate: f32): void {
  const rare = row < KING_SQUARES || (row >= INPUTS && row < HALVES);
  const ownRate = row >= HALVES ? COMMON_FACTOR_RATE * rate : rate;
  descend(
    rowAt(row),
    ROW_BYTES,
    gradient,
    ownRate,
    rare ? RARE_DAMPING : COMMON_DAMPING,
    training.decay,
  );
}

export function descendDense(gradient: usize, rate: f32): void {
  descend(DENSE, DENSE_BYTES, gradient, rate, COMMON_DAMPING, 0);
  const weights = DENSE + HIDDEN_WEIGHTS;
  for (let at = weights; at < weights + HIDDEN * ROW_BYTES; at += 16)
    v128.store(at, within(v128.load(at), -LARGEST_HIDDEN_WEIGHT, LARGEST_HIDDEN_WEIGHT));
}

const COMPOSED = memory.data(2 * LANES, 64);

/** Copies the trained weights to the kernel's network. Impossible inputs get 0 to save space. */
export function storeNetwork(): void {
  memory.copy(networkAddress(), DENSE, DENSE_BYTES);
  for (let input = 0; input < INPUTS; input++) {
    composeRow(input, COMPOSED);
    const possible = !isImpossible(input);
    for (let lane = 0; lane < LANES; lane++)
      store<i8>(storedRow(input) + lane, possible ? load<i16>(2 * lane, COMPOSED) : 0);
  }
  networkChanged();
}
