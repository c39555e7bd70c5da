// Loads the kernels, weights, books and tablebase that a run's engines share.

import { openTablebase, type BuildOptions } from "../endgame/build.js";
import { compileKernel } from "../rules/kernel-file.js";
import { Kernel } from "../rules/kernel.js";
import { missingAsset, type CompiledKernel, type EngineResources } from "./builtin/resources.js";
import { readWeights, type Weights } from "./builtin/weights.js";
import { kindOf } from "./kinds.js";
import { isBuiltin, type Assets, type Player } from "./player.js";

/** `tablebasePieces` asks for a tablebase of that size, even if no player probes one. */
export async function loadResources(
  players: readonly Player[],
  assets: Assets,
  tablebasePieces = 0,
  building?: BuildOptions,
): Promise<EngineResources> {
  const kernels = new Map<string, CompiledKernel>();
  const weights = new Map<string, Weights>();
  const ownBooks = new Map<string, Uint8Array>();
  for (const player of players) {
    const { definition } = player;
    const book = definition.ownBook?.hash;
    if (book !== undefined) ownBooks.set(book, assets.get(book) ?? missingAsset(player));
    if (!isBuiltin(definition)) continue;
    const code = assets.get(definition.kernel) ?? missingAsset(player);
    const module = compileKernel(code);
    kernels.set(definition.kernel, { code, module });
    if (definition.weights === undefined || weights.has(definition.weights)) continue;
    weights.set(
      definition.weights,
      readWeights(
        assets.get(definition.weights) ?? missingAsset(player),
        definition.options,
        new Kernel(module).exports,
      ),
    );
  }
  const probed = players.map(
    ({ definition }) => kindOf(definition).tablebasePieces?.(definition) ?? 0,
  );
  return {
    kernels,
    weights,
    ownBooks,
    tablebase: await openTablebase(Math.max(tablebasePieces, ...probed), building),
  };
}
