// The data that built-in engines need to start. It is loaded once, and any thread can use it.

import type { Tablebase } from "../../endgame/tablebase.js";
import { RunError } from "../../system/errors.js";
import { requireBuiltin, type Player } from "../player.js";
import { BuiltinEngine, type CompiledKernel } from "./builtin-engine.js";
import type { Weights } from "./weights.js";

export interface EngineResources {
  /** Kernels and weights are keyed by their content hashes. */
  readonly kernels: ReadonlyMap<string, CompiledKernel>;
  readonly weights: ReadonlyMap<string, Weights>;
  readonly tablebase: Tablebase;
}

export function missingAsset(player: Player): never {
  throw new RunError(`a file of ${player.name} is missing`);
}

export function startBuiltin(
  player: Player,
  resources: EngineResources,
  stopRequested?: () => boolean,
  hangMs?: number,
): BuiltinEngine {
  const { kernel, weights, options } = requireBuiltin(player);
  const parts = {
    kernel: resources.kernels.get(kernel) ?? missingAsset(player),
    weights:
      weights === undefined ? undefined : (resources.weights.get(weights) ?? missingAsset(player)),
    tablebase: resources.tablebase,
  };
  return new BuiltinEngine(parts, options, stopRequested, hangMs);
}
