const MOMENTUM = 0.9;
const MEMORY = 0.999;

/** The Adam optimiser, which gives every weight steps of a similar size, however rarely its feature occurs. */
export class Adam {
  private readonly mean: Float32Array;
  private readonly square: Float32Array;
  private steps = 0;

  constructor(private readonly weights: Float32Array) {
    this.mean = new Float32Array(weights.length);
    this.square = new Float32Array(weights.length);
  }

  /** Moves each weight by about `size` against its gradient. */
  step(gradient: Float32Array, size: number): void {
    const { weights, mean, square } = this;
    this.steps++;
    const corrected = (size * Math.sqrt(1 - MEMORY ** this.steps)) / (1 - MOMENTUM ** this.steps);
    for (let index = 0; index < weights.length; index++) {
      const slope = gradient[index] ?? 0;
      const variance = MEMORY * (square[index] ?? 0) + (1 - MEMORY) * slope * slope;
      if (variance < 1e-24) continue;
      const drift = MOMENTUM * (mean[index] ?? 0) + (1 - MOMENTUM) * slope;
      mean[index] = drift;
      square[index] = variance;
      weights[index] = (weights[index] ?? 0) - (corrected * drift) / Math.sqrt(variance);
    }
  }
}
