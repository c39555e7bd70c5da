// Packs the positions of games into bytes, and has the kernel compute their evaluation features.

import { GameReplay } from "../game/replay.js";
import { PACKED_BYTES } from "../rules/kernel-interface.js";
import type { Kernel } from "../rules/kernel.js";
import { sumOver } from "../stats/counts.js";
import { shared, type Block, type Rows } from "./blocks.js";
import type { TrainingGame } from "./training-games.js";

let replay: GameReplay | undefined;

export function packGames(games: readonly TrainingGame[]): Block {
  replay ??= new GameReplay();
  const results: number[] = [];
  const scores: number[] = [];
  const sequels: number[] = [];
  const maxPlies = sumOver(games, ({ moves }) => Math.ceil(moves.length / "1-6 ".length));
  const packed = new Int32Array((maxPlies * PACKED_BYTES) / 4);
  for (const game of games) {
    replay.read(game);
    const plies = replay.quietPlies();
    for (const [index, ply] of plies.entries()) {
      const next = plies[index + 1];
      const sameMover = next !== undefined && replay.mover(next) === replay.mover(ply);
      sequels.push(next === undefined ? 0 : sameMover ? 1 : -1);
      replay.copyPacked(ply, packed, results.length);
      results.push(replay.resultAt(ply, game.result));
      scores.push(replay.scoreAt(ply));
    }
  }
  return {
    results: shared(Float32Array, results),
    scores: shared(Float32Array, scores),
    sequels: shared(Int8Array, sequels),
    features: shared(Uint8Array, new Uint8Array(packed.buffer, 0, results.length * PACKED_BYTES)),
  };
}

/** Computes the positions' features. The result is in the kernel's memory, so the next call overwrites it. */
export function listFeatures(
  kernel: Kernel,
  packed: Uint8Array,
  first: number,
  positions: number,
): Rows {
  const { exports } = kernel;
  new Uint8Array(exports.memory.buffer, exports.packedAddress(), positions * PACKED_BYTES).set(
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
