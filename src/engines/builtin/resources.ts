// The data that engines need to start. It is loaded once, and any thread can use it.

import type { Tablebase } from "../../endgame/tablebase.js";
import { RunError } from "../../system/errors.js";
import type { Player } from "../player.js";
import type { Weights } from "./weights.js";

/** A kernel's bytes together with its compiled module. */
export interface CompiledKernel {
  readonly code: Uint8Array;
  readonly module: WebAssembly.Module;
}

export interface EngineResources {
  /** Kernels, weights and books are keyed by their content hashes. */
  readonly kernels: ReadonlyMap<string, CompiledKernel>;
  readonly weights: ReadonlyMap<string, Weights>;
  readonly ownBooks: ReadonlyMap<string, Uint8Array>;
  readonly tablebase: Tablebase;
}

export function missingAsset(player: Player): never {
  throw new RunError(`a file of ${player.name} is missing`);
}
