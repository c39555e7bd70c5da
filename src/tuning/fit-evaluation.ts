// Fitting a built-in engine's evaluation, in the way that suits its kind.

import {
  loadNetwork,
  makeNetworks,
  networkFor,
  parseNetworks,
  withNetworkOf,
} from "../engines/builtin/networks.js";
import { startBuiltin } from "../engines/builtin/resources.js";
import type { ResolvedEngine } from "../engines/definitions/resolve.js";
import type { EngineParts } from "../engines/definitions/save.js";
import { loadResources } from "../engines/load-resources.js";
import { requireBuiltin, withOptions } from "../engines/player.js";
import type { Variant } from "../rules/variant.js";
import type { TrainingSet } from "./blocks.js";
import { engineModel, withWeightsFile } from "./engine-model.js";
import { fitNetwork } from "./fit-network.js";
import type { FitPool } from "./fit-pool.js";
import { fit, type FitFigures, type FitOptions } from "./fit.js";

export interface Examples {
  readonly pool: FitPool;
  readonly set: TrainingSet;
  readonly variant: Variant;
}

export interface FittedEngine {
  readonly parts: EngineParts;
  readonly figures: FitFigures;
}

/** Only the network for the games' variant changes. It starts from the one that played that variant. */
async function fitNeural(
  { player, assets }: ResolvedEngine,
  { set, variant }: Examples,
  options: FitOptions,
): Promise<FittedEngine> {
  const definition = requireBuiltin(player);
  const resources = await loadResources([player], assets);
  const { exports } = startBuiltin(withOptions(player, { threads: 1 }), resources).kernel;
  const file = assets.get(definition.weights ?? "");
  const networks = file && parseNetworks(file, exports);
  loadNetwork(exports, networks && networkFor(networks, variant));

  const figures = await fitNetwork(exports, set, options);
  const fitted = makeNetworks(withNetworkOf(exports, variant, networks), exports);
  return { parts: withWeightsFile(definition, assets, fitted), figures };
}

export async function fitEvaluation(
  engine: ResolvedEngine,
  examples: Examples,
  options: FitOptions,
): Promise<FittedEngine> {
  if (engine.player.definition.options["evaluation"] === "neural")
    return fitNeural(engine, examples, options);
  const model = engineModel(engine);
  const { weights, ...figures } = await fit(examples.pool, examples.set, model, options);
  return { parts: model.withWeights(weights), figures };
}
