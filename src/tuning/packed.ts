// Between games, packed positions and the kernel's own features.

import { visitQuietPositions } from "../analysis/quiet-positions.js";
import type { Colour } from "../rules/colour.js";
import { LISTED_POSITIONS, PACKED_BYTES } from "../rules/kernel-interface.js";
import type { Kernel } from "../rules/kernel.js";
import { sharedBytes, sharedFloats, type Block, type Rows } from "./blocks.js";
import type { TrainingGame } from "./training-games.js";

function slotsOf({ exports }: Kernel, positions: number): Uint8Array {
  return new Uint8Array(exports.memory.buffer, exports.packedAddress(), positions * PACKED_BYTES);
}

export function packGames(kernel: Kernel, games: readonly TrainingGame[]): Block {
  const results: number[] = [];
  const scores: number[] = [];
  const sequels: number[] = [];
  const pieces: Uint8Array[] = [];
  for (const game of games) {
    let lastTurn: Colour | undefined;
    visitQuietPositions(kernel, game, (turn, result, score) => {
      if (lastTurn !== undefined) sequels[results.length - 1] = turn === lastTurn ? 1 : -1;
      lastTurn = turn;
      sequels.push(0);
      kernel.exports.packPosition(results.length % LISTED_POSITIONS);
      results.push(result);
      scores.push(score ?? Number.NaN);
      if (results.length % LISTED_POSITIONS === 0)
        pieces.push(slotsOf(kernel, LISTED_POSITIONS).slice());
    });
  }
  pieces.push(slotsOf(kernel, results.length % LISTED_POSITIONS));

  const features = new Uint8Array(new SharedArrayBuffer(results.length * PACKED_BYTES));
  for (const [index, piece] of pieces.entries())
    features.set(piece, index * LISTED_POSITIONS * PACKED_BYTES);
  return {
    results: sharedFloats(results),
    scores: sharedFloats(scores),
    sequels: sharedBytes(sequels),
    features,
  };
}

/** The features of some packed positions, as views of the kernel's memory that the next call overwrites. */
export function listFeatures(
  kernel: Kernel,
  packed: Uint8Array,
  first: number,
  positions: number,
): Rows {
  const { exports } = kernel;
  slotsOf(kernel, positions).set(
    packed.subarray(first * PACKED_BYTES, (first + positions) * PACKED_BYTES),
  );
  exports.listFeatures(positions);
  const { buffer } = exports.memory;
  const ends = new Int32Array(buffer, exports.featureEndsAddress(), positions);
  const count = ends[positions - 1];
  return {
    ends,
    weights: new Int32Array(buffer, exports.featureWeightsAddress(), count),
    amounts: new Float32Array(buffer, exports.featureAmountsAddress(), count),
  };
}
