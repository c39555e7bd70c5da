// The evaluation: a network with one hidden layer, which train.py trains. The two files must agree
// on its inputs and on the order of its weights.

/** @import { Position } from "./rules.mjs" */
import { readFileSync } from "node:fs";
import { WHITE } from "./rules.mjs";

/** Fifty squares each for our men, our kings, their men and their kings, as the side to move sees them. */
const INPUTS = 200;
const HIDDEN = 32;

/** The weights are a row for each input, then a row of biases, then a row for the output. */
const BIASES = INPUTS * HIDDEN;
const OUTPUT = BIASES + HIDDEN;
const WEIGHTS = OUTPUT + HIDDEN;

/**
 * They are the same each time, so that games can be repeated.
 * @type {() => Float32Array}
 */
export function randomWeights() {
  let seed = 1;
  return Float32Array.from({ length: WEIGHTS }, () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return 0.2 * (seed / 2_147_483_647 - 0.5);
  });
}

/**
 * The file holds little-endian 32-bit floats, and nothing else.
 * @type {(file: string) => Float32Array}
 */
export function readWeights(file) {
  const bytes = readFileSync(file);
  if (bytes.length !== 4 * WEIGHTS)
    throw new Error(`${file} has ${bytes.length} bytes, but this network needs ${4 * WEIGHTS}`);
  const weights = Float32Array.from({ length: WEIGHTS }, (_, at) => bytes.readFloatLE(4 * at));
  if (!weights.every(Number.isFinite)) throw new Error(`${file} has weights that are not finite`);
  return weights;
}

const sums = new Float32Array(HIDDEN);

/**
 * The log-odds of the expected result for the side to move.
 * @type {(weights: Float32Array, position: Position) => number}
 */
export function evaluate(weights, { board, turn }) {
  for (let unit = 0; unit < HIDDEN; unit++) sums[unit] = weights[BIASES + unit];
  for (let square = 1; square <= 50; square++) {
    const piece = board[square] * turn;
    if (piece === 0) continue;
    const kind = piece > 0 ? piece - 1 : 1 - piece;
    const row = HIDDEN * (50 * kind + (turn === WHITE ? square - 1 : 50 - square));
    for (let unit = 0; unit < HIDDEN; unit++) sums[unit] += weights[row + unit];
  }
  let output = 0;
  for (let unit = 0; unit < HIDDEN; unit++)
    output += Math.max(sums[unit], 0) * weights[OUTPUT + unit];
  return output;
}
