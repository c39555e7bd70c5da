import { Worker } from "node:worker_threads";
import { Game } from "../../rules/game.js";
import type { Kernel } from "../../rules/kernel.js";
import { Position } from "../../rules/position.js";
import { InputError } from "../../system/errors.js";
import { packageFile } from "../../system/package.js";
import type { GameSetup } from "../engine.js";
import { isTimed } from "../limit.js";
import type { OptionValues } from "../options.js";
import { requireBuiltin, type Player } from "../player.js";
import type { RunningEngine } from "../running-engine.js";
import type { HelperSetup } from "./helper-threads.js";
import { KernelEngine } from "./kernel-engine.js";
import { tablebasePiecesOf } from "./kernel-options.js";
import { missingAsset, type EngineResources } from "./resources.js";
import { installWeights, takesWeights, type Weights } from "./weights.js";

export type { Analysis, AnalysisOptions } from "./kernel-engine.js";

/** A search of this size makes V8 optimise the kernel, so that the first timed move is not slow. */
const WARM_UP_NODES = 100_000;

export function startHelper(workerData: HelperSetup): Worker {
  const file = packageFile("dist/engines/builtin/helper-worker.js");
  const worker = new Worker(file, { workerData, execArgv: [] });
  // Ignore the error event, because the main thread detects a failure through shared memory.
  worker.on("error", () => {}).unref();
  return worker;
}

/** Rejects options that need other tables or weights than those that are loaded. */
function checkLoaded(changes: OptionValues, pieces: number, weights: Weights | undefined): void {
  if (tablebasePiecesOf(changes) > pieces) {
    throw new InputError(
      "the option tablebase must be set in the engine's definition, so that its tables are loaded",
    );
  }
  const loaded = weights?.evaluation;
  if (loaded !== undefined && takesWeights(changes) && changes["evaluation"] !== loaded) {
    throw new InputError(
      `this engine has weights only for the ${loaded} evaluation; start another for ${changes["evaluation"]}`,
    );
  }
}

/** The built-in engine of a player, with its kernel and weights taken from `resources`. */
export class BuiltinEngine extends KernelEngine implements RunningEngine {
  private readonly weights: Weights | undefined;
  private readonly tablebasePieces: number;
  private warmed: Kernel | undefined;

  constructor(
    player: Player,
    { kernels, weights: allWeights, tablebase }: EngineResources,
    stopRequested?: () => boolean,
    hangMs?: number,
  ) {
    const { kernel, weights: hash, options } = requireBuiltin(player);
    const compiled = kernels.get(kernel) ?? missingAsset(player);
    const weights = hash === undefined ? undefined : (allWeights.get(hash) ?? missingAsset(player));
    checkLoaded(options, tablebase.pieces, weights);
    super(
      {
        compiled,
        options,
        tablebase,
        installWeights: (exports) => installWeights(exports, weights),
        startHelper,
      },
      stopRequested,
      hangMs,
    );
    this.weights = weights;
    this.tablebasePieces = tablebase.pieces;
  }

  override configure(changes: OptionValues): boolean {
    checkLoaded(changes, this.tablebasePieces, this.weights);
    return super.configure(changes);
  }

  /** If `game` is given, the weights for its variant are loaded now, before the clock starts. */
  newGame({ game, limit, seed }: Pick<GameSetup, "limit" | "seed"> & Partial<GameSetup>): void {
    if (game !== undefined) this.prepareFor(game.start.variant);
    if (isTimed(limit) && this.warmed !== this.kernel) {
      this.analyse(new Game(Position.start(game?.start.variant)), { nodes: WARM_UP_NODES });
      this.warmed = this.kernel;
    }
    this.reset(seed);
  }
}
