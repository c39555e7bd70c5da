// The forward and backward pass of one position through the network of `eval/network/network.ts`,
// in floats.

import { Position } from "../../board/position";
import { Summing } from "../../eval/features";
import { material } from "../../eval/material";
import { floorOf, materialLead, sumOfFloats } from "../../eval/network/network";
import {
  HIDDEN,
  HIDDEN_BIASES,
  HIDDEN_WEIGHTS,
  LANE_BIASES,
  LANE_UNIT,
  LEAD_WEIGHTS,
  OUTPUT_WEIGHTS,
  SCORE_UNIT,
} from "../../eval/network/weights";
import { Example } from "./batch";
import { addRow, addScaledRow, clearRow, dotProduct, ROW_BYTES, within } from "./floats";
import { DENSE } from "./parameters";
import { ACCUMULATORS, DENSE_GRADIENT, PRODUCT_SLOPES, PRODUCTS, UNITS, workspace } from "./parts";
import { valueOf } from "./used-rows";

const HALF_BYTES = ROW_BYTES / 2;

function activate(side: i32, offset: usize, sums: v128): void {
  const scaled = f32x4.mul(f32x4.convert_i32x4_s(sums), f32x4.splat(1 / f32(LANE_UNIT)));
  const lanes = f32x4.add(scaled, v128.load(DENSE + offset, LANE_BIASES));
  v128.store(workspace + ACCUMULATORS + usize(side) * ROW_BYTES + offset, within(lanes, 0, 1));
}

function activateEight(side: i32, offset: usize, sums: v128): void {
  activate(side, offset, i32x4.extend_low_i16x8_s(sums));
  activate(side, offset + 16, i32x4.extend_high_i16x8_s(sums));
}

function accumulate(example: Example, side: i32): void {
  let a = i16x8.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (let index = 0, length = example.length; index < length; index++) {
    const row = valueOf(example.row(side, index));
    a = i16x8.add(a, v128.load(row, 0));
    b = i16x8.add(b, v128.load(row, 16));
    c = i16x8.add(c, v128.load(row, 32));
    d = i16x8.add(d, v128.load(row, 48));
  }
  activateEight(side, 0, a);
  activateEight(side, 32, b);
  activateEight(side, 64, c);
  activateEight(side, 96, d);
}

function multiply(example: Example, side: i32): void {
  accumulate(example, side);
  const lanes = workspace + ACCUMULATORS + usize(side) * ROW_BYTES;
  for (let at: usize = 0; at < HALF_BYTES; at += 16) {
    const product = f32x4.mul(v128.load(lanes + at), v128.load(lanes + at, HALF_BYTES));
    v128.store(workspace + PRODUCTS + usize(side) * HALF_BYTES + at, product);
  }
}

function weightsOf(unit: i32): usize {
  return HIDDEN_WEIGHTS + usize(unit) * ROW_BYTES;
}

function floorOfUnit(unit: i32): f32 {
  return f32x4.extract_lane(floorOf(unit), 0);
}

/** The forward pass. Returns the evaluation in log-odds. */
export function forward(position: Position, example: Example): f32 {
  multiply(example, 0);
  multiply(example, 1);

  let output = sumOfFloats(f32x4.mul(materialLead(position), v128.load(DENSE, LEAD_WEIGHTS)));
  for (let unit = 0; unit < HIDDEN; unit++) {
    const bias = load<f32>(DENSE + 4 * unit, HIDDEN_BIASES);
    const sum = bias + dotProduct(workspace + PRODUCTS, DENSE + weightsOf(unit));
    const value = f32x4.extract_lane(
      f32x4.pmax(f32x4.splat(sum), f32x4.splat(floorOfUnit(unit))),
      0,
    );
    store<f32>(workspace + 4 * unit, value, UNITS);
    output += value * load<f32>(DENSE + 4 * unit, OUTPUT_WEIGHTS);
  }
  return output + f32(material<Summing>(position)) / SCORE_UNIT;
}

function addToGradient(offset: usize, slope: f32): void {
  const address = workspace + DENSE_GRADIENT + offset;
  store<f32>(address, load<f32>(address) + slope);
}

/**
 * Returns the gradients of four accumulator values. The forward pass multiplies each value by a
 * partner, so its gradient is the partner times the product's gradient. A clipped value gets 0.
 */
function laneSlopes(lanes: v128, partners: v128, slopes: v128): v128 {
  const free = v128.and(f32x4.gt(lanes, f32x4.splat(0)), f32x4.lt(lanes, f32x4.splat(1)));
  return v128.and(f32x4.mul(partners, slopes), free);
}

function backwardToAccumulator(example: Example, side: i32): void {
  const lanes = workspace + ACCUMULATORS + usize(side) * ROW_BYTES;
  const target = example.slopes(side);
  for (let at: usize = 0; at < HALF_BYTES; at += 16) {
    const first = v128.load(lanes + at);
    const second = v128.load(lanes + at, HALF_BYTES);
    const slopes = v128.load(workspace + usize(side) * HALF_BYTES + at, PRODUCT_SLOPES);
    v128.store(target + at, laneSlopes(first, second, slopes));
    v128.store(target + at, laneSlopes(second, first, slopes), HALF_BYTES);
  }
  addRow(workspace + DENSE_GRADIENT + LANE_BIASES, target);
}

/** The backward pass. `slope` is the derivative of the loss at the output of the last `forward`. */
export function backward(position: Position, example: Example, slope: f32): void {
  const lead = f32x4.mul(materialLead(position), f32x4.splat(slope));
  const gradient = workspace + DENSE_GRADIENT;
  v128.store(gradient, f32x4.add(v128.load(gradient, LEAD_WEIGHTS), lead), LEAD_WEIGHTS);

  clearRow(workspace + PRODUCT_SLOPES);
  for (let unit = 0; unit < HIDDEN; unit++) {
    const value = load<f32>(workspace + 4 * unit, UNITS);
    if (value === floorOfUnit(unit)) continue;
    const unitSlope = slope * load<f32>(DENSE + 4 * unit, OUTPUT_WEIGHTS);
    addToGradient(OUTPUT_WEIGHTS + 4 * unit, slope * value);
    addToGradient(HIDDEN_BIASES + 4 * unit, unitSlope);
    addScaledRow(gradient + weightsOf(unit), workspace + PRODUCTS, unitSlope);
    addScaledRow(workspace + PRODUCT_SLOPES, DENSE + weightsOf(unit), unitSlope);
  }
  backwardToAccumulator(example, 0);
  backwardToAccumulator(example, 1);
}
