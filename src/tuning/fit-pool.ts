import { availableParallelism } from "node:os";
import type { EngineResources } from "../engines/builtin/resources.js";
import type { Player } from "../engines/player.js";
import { rulesKernel } from "../rules/kernel-file.js";
import type { Variant } from "../rules/variant.js";
import { sumOver } from "../stats/counts.js";
import { InputError } from "../system/errors.js";
import { packageFile } from "../system/package.js";
import { Pool } from "../system/pool/pool.js";
import { isValidation, type Block, type TrainingSet } from "./blocks.js";
import type { TrainingGame } from "./training-games.js";

export interface FitSetup {
  readonly rules: WebAssembly.Module;
  /** The engine that is being fitted. Its kernel computes the features of each position. */
  readonly engine?: {
    readonly player: Player;
    readonly resources: EngineResources;
    readonly variant: Variant;
  };
}

export type FitTask =
  | { readonly kind: "pack"; readonly games: readonly TrainingGame[] }
  | {
      readonly kind: "loss";
      readonly blocks: readonly Block[];
      readonly weights: Float32Array;
      readonly scale: number;
      readonly gradient?: Float32Array;
    };

/** The summed loss for a "loss" task. For a "pack" task, a block or the error about a damaged game. */
export type FitResult = Block | number | string;

/** The number of games in a block, which gives about 30,000 positions. */
const BLOCK_GAMES = 400;

export class FitPool {
  private readonly pool: Pool<FitSetup, FitTask, FitResult>;

  constructor(
    readonly threads = availableParallelism(),
    engine?: FitSetup["engine"],
  ) {
    const setup = { rules: rulesKernel(), engine };
    this.pool = new Pool(packageFile("dist/tuning/fit-worker.js"), threads, setup);
  }

  /** The quiet positions of these games. Only a few blocks of games are in memory at a time. */
  async pack(
    games: Iterable<TrainingGame>,
    onProgress: (games: number) => void,
  ): Promise<TrainingSet> {
    const training = { games: [] as TrainingGame[], blocks: [] as Promise<FitResult>[] };
    const validation: typeof training = { games: [], blocks: [] };
    const underWay: Promise<unknown>[] = [];
    const send = (part: typeof training): void => {
      const packing = this.pool.run({ kind: "pack", games: part.games.splice(0) });
      part.blocks.push(packing);
      // Ignore a failure here. It is thrown later, when the blocks are collected.
      underWay.push(packing.catch(() => {}));
    };

    let count = 0;
    for (const game of games) {
      const part = isValidation(game.group) ? validation : training;
      count++;
      if (part.games.push(game) < BLOCK_GAMES) continue;
      send(part);
      if (underWay.length > 2 * this.threads) await underWay.shift();
      onProgress(count);
    }
    const gathered = async (part: typeof training): Promise<Block[]> => {
      send(part);
      const blocks = await Promise.all(part.blocks);
      const refusal = blocks.find((block) => typeof block === "string");
      if (refusal !== undefined) throw new InputError(refusal);
      return blocks
        .filter((block) => typeof block === "object")
        .filter(({ results }) => results.length > 0);
    };
    return {
      training: await gathered(training),
      validation: await gathered(validation),
      size: { count, unit: "game" },
    };
  }

  /**
   * Returns the summed loss. If `gradients` is given, each thread writes its part of the gradient
   * to its own array.
   */
  async loss(
    blocks: readonly Block[],
    weights: Float32Array,
    scale: number,
    gradients?: readonly Float32Array[],
  ): Promise<number> {
    const parts = await Promise.all(
      Array.from({ length: this.threads }, (_, thread) => {
        const share = blocks.filter((_block, index) => index % this.threads === thread);
        const gradient = gradients?.[thread];
        return this.pool.run({ kind: "loss", blocks: share, weights, scale, gradient });
      }),
    );
    return sumOver(parts, Number);
  }

  close(): Promise<void> {
    return this.pool.close();
  }
}
