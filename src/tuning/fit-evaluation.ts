// Fits the evaluation of a built-in engine to stored games, and writes the result as a new engine.

import { BuiltinEngine } from "../engines/builtin/builtin-engine.js";
import { optionsOfKernel, setKernelOptions } from "../engines/builtin/kernel-options.js";
import {
  loadNetwork,
  makeNetworks,
  networkFor,
  parseNetworks,
  withNetworkOf,
} from "../engines/builtin/networks.js";
import type { ResolvedEngine } from "../engines/definitions/resolve.js";
import { saveEngine, type EngineParts } from "../engines/definitions/save.js";
import { identityOf } from "../engines/identity.js";
import { loadResources } from "../engines/load-resources.js";
import { requireBuiltin, withOptions } from "../engines/player.js";
import type { FitReport } from "../results/job-results.js";
import { counted } from "../results/wording/numbers.js";
import { rulesKernel } from "../rules/kernel-file.js";
import type { Store } from "../store/store.js";
import { InputError } from "../system/errors.js";
import type { TrainingSet } from "./blocks.js";
import { engineModel, withWeightsFile } from "./engine-model.js";
import { FitPool } from "./fit-pool.js";
import { fit, type FitFigures, type FitOptions } from "./fit.js";
import { fitNetwork } from "./network/fit-network.js";
import { networkMatch } from "./network/network-match.js";
import { NetworkTrainer } from "./network/trainer.js";
import { recordedFit, type FitRequest, type Fitted } from "./texel.js";
import { trainingGames, type GameChoice } from "./training-games.js";

type FittedParts = { readonly parts: EngineParts; readonly figures: FitFigures };

export async function fitEngine(
  store: Store,
  engine: ResolvedEngine,
  games: GameChoice,
  request: FitRequest,
): Promise<FitReport> {
  const { player, assets } = engine;
  const { variant } = games;
  const definition = requireBuiltin(
    player,
    "to fit its evaluation, give its features with --features",
  );
  const resources = await loadResources([player], assets);
  const pool = new FitPool(request.concurrency, { player, resources, variant });

  /** Continues training the network for `variant`. The networks for other variants are kept. */
  async function fitNeural(set: TrainingSet, options: FitOptions): Promise<FittedParts> {
    const start = (): BuiltinEngine =>
      new BuiltinEngine(withOptions(player, { threads: 1 }), resources);
    const trainer = await NetworkTrainer.start(pool.threads);
    try {
      const { kernel } = trainer;
      if (kernel.networkLayout() !== start().kernel.exports.networkLayout())
        throw new InputError("its kernel has a kind of network that this damarena cannot train");
      setKernelOptions(kernel, optionsOfKernel(rulesKernel()), definition.options);
      const file = assets.get(definition.weights ?? "");
      const networks = file && parseNetworks(file, kernel);
      loadNetwork(kernel, networks && networkFor(networks, variant));

      const beats = networkMatch(start, variant, options.signal);
      const figures = await fitNetwork(trainer, set, options, beats);
      const fitted = makeNetworks(withNetworkOf(kernel, variant, networks), kernel);
      return { parts: withWeightsFile(definition, assets, fitted), figures };
    } finally {
      await trainer.close();
    }
  }

  async function fitLinear(set: TrainingSet, options: FitOptions): Promise<FittedParts> {
    const model = engineModel(engine);
    const { weights, ...figures } = await fit(pool, set, model, options);
    return { parts: model.withWeights(weights), figures };
  }

  try {
    const set = await pool.pack(trainingGames(store, games), (count) => {
      request.signal?.throwIfAborted();
      request.onStatus?.(`reading: ${counted(count, "game")}`);
    });
    const fitParts = definition.options["evaluation"] === "neural" ? fitNeural : fitLinear;
    const about = `${player.name}, fitted to ${set.size.count} games`;
    const fitWeights = async (options: FitOptions): Promise<Fitted> => {
      const { parts, figures } = await fitParts(set, options);
      const write = (): Promise<unknown> => saveEngine(parts, request.out, about);
      return { figures, hash: identityOf(parts.definition), write };
    };
    return await recordedFit(store, { set, subject: player.name, games, fit: fitWeights }, request);
  } finally {
    await pool.close();
  }
}
