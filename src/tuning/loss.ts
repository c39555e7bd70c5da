import { LISTED_POSITIONS } from "../rules/kernel-interface.js";
import type { Kernel } from "../rules/kernel.js";
import type { Block, Rows } from "./blocks.js";
import { listFeatures } from "./packed.js";

export function logistic(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

export function crossEntropy(label: number, logOdds: number): number {
  return Math.log1p(Math.exp(-Math.abs(logOdds))) + Math.max(logOdds, 0) - label * logOdds;
}

type Place = "weights" | "gradient" | "labels" | "ends" | "indices" | "amounts";

export class LossMeter {
  private readonly places = new Map<Place, { address: number; bytes: number }>();

  /** `engine` is the kernel of the engine being fitted. It computes each position's features. */
  constructor(
    private readonly kernel: Kernel,
    private readonly engine?: Kernel,
  ) {}

  /** Returns the summed loss of the blocks. If `gradient` is given, it receives the gradient of that sum. */
  measure(
    blocks: readonly Block[],
    weights: Float32Array,
    scale: number,
    gradient?: Float32Array,
  ): number {
    const { exports } = this.kernel;
    const weightsAt = this.copy("weights", weights);
    const gradientAt = gradient === undefined ? 0 : this.copy("gradient", gradient.fill(0));
    const lossOf = (positions: number, rows: Rows, labels: number): number =>
      exports.addLoss(
        positions,
        this.copy("ends", rows.ends),
        this.copy("indices", rows.weights),
        this.copy("amounts", rows.amounts),
        labels,
        weightsAt,
        scale,
        gradientAt,
      );

    let loss = 0;
    for (const { results, features } of blocks) {
      const labels = this.copy("labels", results);
      if (!(features instanceof Uint8Array)) {
        loss += lossOf(results.length, features, labels);
        continue;
      }
      if (this.engine === undefined) throw new Error("packed positions need an engine");
      for (let first = 0; first < results.length; first += LISTED_POSITIONS) {
        const positions = Math.min(LISTED_POSITIONS, results.length - first);
        loss += lossOf(
          positions,
          listFeatures(this.engine, features, first, positions),
          labels + first * results.BYTES_PER_ELEMENT,
        );
      }
    }
    gradient?.set(new Float32Array(exports.memory.buffer, gradientAt, gradient.length));
    return loss;
  }

  private copy(name: Place, { buffer, byteOffset, byteLength }: Float32Array | Int32Array): number {
    const { exports } = this.kernel;
    let place = this.places.get(name);
    if (place === undefined || place.bytes < byteLength) {
      place = { address: exports.allocate(2 * byteLength), bytes: 2 * byteLength };
      this.places.set(name, place);
    }
    new Uint8Array(exports.memory.buffer).set(
      new Uint8Array(buffer, byteOffset, byteLength),
      place.address,
    );
    return place.address;
  }
}
