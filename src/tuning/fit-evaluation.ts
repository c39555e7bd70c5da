// Fits the evaluation of a built-in engine to stored games, and writes the result as a new engine.

import { BuiltinEngine } from "../engines/builtin/builtin-engine.js";
import { optionsOfKernel, setKernelOptions } from "../engines/builtin/kernel-options.js";
import { networkIn } from "../engines/builtin/kernel-weights.js";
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
import type { OptionValues } from "../engines/options.js";
import { requireBuiltin, withOptions } from "../engines/player.js";
import { playAtRandom } from "../openings/opening.js";
import type { FitReport } from "../results/job-results.js";
import { counted } from "../results/wording/numbers.js";
import { COLOURS } from "../rules/colour.js";
import { Game } from "../rules/game.js";
import { rulesKernel } from "../rules/kernel-file.js";
import type { KernelExports } from "../rules/kernel-interface.js";
import { Kernel } from "../rules/kernel.js";
import { Position } from "../rules/position.js";
import type { Variant } from "../rules/variant.js";
import type { Store } from "../store/store.js";
import { InputError } from "../system/errors.js";
import { checkpoint } from "../system/event-loop.js";
import type { TrainingSet } from "./blocks.js";
import { engineModel, withWeightsFile } from "./engine-model.js";
import { fitNetwork, type NetworkMatch } from "./fit-network.js";
import { FitPool } from "./fit-pool.js";
import { fit, type FitFigures, type FitOptions } from "./fit.js";
import { recordedFit, type FitRequest, type Fitted } from "./texel.js";
import { trainingGames, type GameChoice } from "./training-games.js";

type FittedParts = { readonly parts: EngineParts; readonly figures: FitFigures };

/** The match between two candidate networks. It takes a few seconds, and is not stored. */
const RATE_MATCH = { pairs: 600, randomPlies: 8, nodes: 200, maxPlies: 200 };

/** A network wins the match if it leads by more than one standard error. */
function networkMatch(
  startEngine: () => BuiltinEngine,
  variant: Variant,
  signal: AbortSignal | undefined,
): NetworkMatch {
  const { pairs, randomPlies, nodes, maxPlies } = RATE_MATCH;
  const engineWith = (network: Uint8Array): BuiltinEngine => {
    const engine = startEngine();
    // `newGame` loads the engine's own network, so call it before overwriting that network.
    engine.newGame({ game: new Game(Position.start(variant)), limit: {}, seed: 0 });
    networkIn(engine.kernel.exports).set(network);
    engine.kernel.exports.networkChanged();
    return engine;
  };
  return async (network, opponent) => {
    const [first, second] = [engineWith(network), engineWith(opponent)];
    let [lead, variance] = [0, 0];
    for (let seed = 0; seed < pairs; seed++) {
      let net = 0;
      for (const colour of COLOURS) {
        const game = new Game(Position.start(variant));
        playAtRandom(game, randomPlies, seed);
        for (const engine of [first, second]) engine.newGame({ limit: {}, seed });
        while (game.outcome() === null && game.moves.length < maxPlies)
          game.play((game.position.turn === colour ? first : second).think(game, { nodes }).move);
        const winner = game.outcome()?.winner;
        if (winner) net += winner === colour ? 1 : -1;
      }
      lead += net;
      variance += net ** 2;
      await checkpoint(signal);
    }
    return lead > Math.sqrt(variance);
  };
}

/**
 * Returns a kernel that can train this engine's network, with the engine's options set. If the
 * engine's own kernel contains training code, as older kernels do, that kernel is returned, so that
 * old jobs give the same results.
 */
function networkTrainer(engine: BuiltinEngine, options: OptionValues): KernelExports {
  const own = engine.kernel.exports;
  if (Object.hasOwn(own, "trainNetwork")) return own;
  const { exports } = new Kernel(rulesKernel());
  if (exports.networkLayout() !== own.networkLayout())
    throw new InputError("its kernel has a kind of network that this damarena cannot train");
  setKernelOptions(exports, optionsOfKernel(rulesKernel()), options);
  return exports;
}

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
    const exports = networkTrainer(start(), definition.options);
    const file = assets.get(definition.weights ?? "");
    const networks = file && parseNetworks(file, exports);
    loadNetwork(exports, networks && networkFor(networks, variant));

    const beats = networkMatch(start, variant, options.signal);
    const figures = await fitNetwork(exports, set, options, beats);
    const fitted = makeNetworks(withNetworkOf(exports, variant, networks), exports);
    return { parts: withWeightsFile(definition, assets, fitted), figures };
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
