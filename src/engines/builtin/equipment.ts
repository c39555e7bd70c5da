// What built-in engines need to start, prepared once and passed to any thread.

import { openTables, type BuildOptions } from "../../endgame/build.js";
import { SMALL_TABLE_PIECES } from "../../endgame/material.js";
import type { Tables } from "../../endgame/tables.js";
import { compileKernel } from "../../rules/kernel-file.js";
import { Kernel } from "../../rules/kernel.js";
import { InputError, RunError } from "../../system/errors.js";
import type { Assets, BuiltinDefinition, Player } from "../player.js";
import { BuiltinEngine, tablePiecesOf } from "./builtin-engine.js";
import { parseWeights } from "./weights.js";

export interface Equipment {
  /** By their hashes. */
  readonly kernels: ReadonlyMap<string, WebAssembly.Module>;
  readonly weights: ReadonlyMap<string, Int16Array>;
  readonly tables: Tables;
}

function missing(player: Player): never {
  throw new RunError(`a file of ${player.name} is missing`);
}

export function builtinDefinition({ name, definition }: Player): BuiltinDefinition {
  if (definition.protocol === "builtin") return definition;
  throw new InputError(`${name} is another program, and this needs a built-in engine`);
}

/** `tablePieces` asks for endgame tables besides any that the players look up. */
export async function equipmentFor(
  players: readonly Player[],
  assets: Assets,
  tablePieces = 0,
  building?: BuildOptions,
): Promise<Equipment> {
  const kernels = new Map<string, WebAssembly.Module>();
  const weights = new Map<string, Int16Array>();
  for (const player of players) {
    const { definition } = player;
    if (definition.protocol !== "builtin") continue;
    const module = compileKernel(assets.get(definition.kernel) ?? missing(player));
    kernels.set(definition.kernel, module);
    if (definition.weights === undefined || weights.has(definition.weights)) continue;
    weights.set(
      definition.weights,
      parseWeights(assets.get(definition.weights) ?? missing(player), new Kernel(module).exports),
    );
  }
  const looksUp = players.map(({ definition }) => {
    if (definition.protocol === "builtin") return tablePiecesOf(definition.options);
    // A DXP engine may claim a draw, which the tables then weigh.
    return definition.protocol === "dxp" ? SMALL_TABLE_PIECES : 0;
  });
  return {
    kernels,
    weights,
    tables: await openTables(Math.max(tablePieces, ...looksUp), building),
  };
}

export function startBuiltin(
  player: Player,
  equipment: Equipment,
  stopRequested?: () => boolean,
): BuiltinEngine {
  const { kernel, weights, options } = builtinDefinition(player);
  const engine = new BuiltinEngine(
    equipment.kernels.get(kernel) ?? missing(player),
    options,
    equipment.tables,
    stopRequested,
  );
  if (weights !== undefined) engine.loadWeights(equipment.weights.get(weights) ?? missing(player));
  return engine;
}
