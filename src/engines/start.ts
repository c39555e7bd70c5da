import { RunError } from "../input/errors.js";
import { compileKernel } from "../rules/kernel-file.js";
import { BuiltinEngine } from "./builtin.js";
import type { Assets, Player } from "./player.js";

/** Compiled kernels by their hashes. They are compiled once, and can be passed to any thread. */
export type Kernels = ReadonlyMap<string, WebAssembly.Module>;

function missing(player: Player): never {
  throw new RunError(`the kernel of ${player.name} is missing`);
}

export function kernelsOf(players: readonly Player[], assets: Assets): Kernels {
  return new Map(
    players.map((player) => {
      const { kernel } = player.definition;
      return [kernel, compileKernel(assets.get(kernel) ?? missing(player))];
    }),
  );
}

export function startBuiltin(
  player: Player,
  kernels: Kernels,
  stopRequested?: () => boolean,
): BuiltinEngine {
  const { kernel, options } = player.definition;
  return new BuiltinEngine(kernels.get(kernel) ?? missing(player), options, stopRequested);
}
