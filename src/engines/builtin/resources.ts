// What built-in engines need to start. It is prepared once, and can be passed to any thread.

import type { Tablebase } from "../../endgame/tablebase.js";
import { RunError } from "../../system/errors.js";
import { requireBuiltin, type Player } from "../player.js";
import { BuiltinEngine } from "./builtin-engine.js";

export interface EngineResources {
  /** By their hashes. */
  readonly kernels: ReadonlyMap<string, WebAssembly.Module>;
  readonly weights: ReadonlyMap<string, Int16Array>;
  readonly tablebase: Tablebase;
}

export function missingAsset(player: Player): never {
  throw new RunError(`a file of ${player.name} is missing`);
}

export function startBuiltin(
  player: Player,
  resources: EngineResources,
  stopRequested?: () => boolean,
): BuiltinEngine {
  const { kernel, weights, options } = requireBuiltin(player);
  const engine = new BuiltinEngine(
    resources.kernels.get(kernel) ?? missingAsset(player),
    options,
    resources.tablebase,
    stopRequested,
  );
  if (weights !== undefined)
    engine.loadWeights(resources.weights.get(weights) ?? missingAsset(player));
  return engine;
}
