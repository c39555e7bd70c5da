// Shares out the parts of training steps among threads. They use shared memory, because a step can
// take less time than a message. See `kernel/training/network/parts.ts`.

import type { KernelExports } from "../../rules/kernel-interface.js";
import { RunError } from "../../system/errors.js";

// The first three cells count parts since the training began.
const OFFERED = 0;
const TAKEN = 1;
const FINISHED = 2;
const FAILED = 3;

export class StepParts {
  private readonly cells: Int32Array;
  private readonly stages: number;
  private readonly parts: number;

  constructor(
    private readonly kernel: KernelExports,
    readonly memory: SharedArrayBuffer = new SharedArrayBuffer(16),
  ) {
    this.cells = new Int32Array(memory);
    this.stages = kernel.trainingStages();
    this.parts = kernel.trainingParts();
  }

  /** Does every stage of the open batch. The main thread calls this, and takes parts itself. */
  runStages(): void {
    const { cells, parts } = this;
    for (let stage = 0; stage < this.stages; stage++) {
      const offered = Atomics.add(cells, OFFERED, parts) + parts;
      Atomics.notify(cells, OFFERED);
      this.takeParts();
      for (let finished; (finished = Atomics.load(cells, FINISHED)) < offered;)
        Atomics.wait(cells, FINISHED, finished);
      if (Atomics.load(cells, FAILED) !== 0)
        throw new RunError("a thread of the training has failed; try a lower --concurrency");
    }
  }

  /** The whole life of a helper thread. */
  help(): never {
    for (;;) Atomics.wait(this.cells, OFFERED, this.takeParts());
  }

  /** Works until every offered part is taken, and returns how many have been offered. */
  private takeParts(): number {
    const { cells, parts } = this;
    for (;;) {
      const next = Atomics.load(cells, TAKEN);
      if (next === Atomics.load(cells, OFFERED)) return next;
      if (Atomics.compareExchange(cells, TAKEN, next, next + 1) !== next) continue;
      try {
        this.kernel.trainPart(Math.floor(next / parts) % this.stages, next % parts);
      } catch (error) {
        Atomics.store(cells, FAILED, 1);
        throw error;
      } finally {
        if ((Atomics.add(cells, FINISHED, 1) + 1) % parts === 0) Atomics.notify(cells, FINISHED);
      }
    }
  }
}
