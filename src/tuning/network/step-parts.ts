// Shares out the parts of training steps among threads. They use shared memory, because a step can
// take less time than a message. See `kernel/training/network/parts.ts`.

import type { KernelExports } from "../../rules/kernel-interface.js";
import { messageOf, RunError } from "../../system/errors.js";

// The first three cells count parts since the training began.
const OFFERED = 0;
const TAKEN = 1;
const FINISHED = 2;
/** The length of the message about a failure, which follows the cells. */
const FAILURE = 3;
const CELLS = 4;
const MESSAGE_BYTES = 256;

export class StepParts {
  private readonly cells: Int32Array;
  private readonly message: Buffer;
  private readonly stages: number;
  private readonly parts: number;

  constructor(
    private readonly kernel: KernelExports,
    readonly memory: SharedArrayBuffer = new SharedArrayBuffer(4 * CELLS + MESSAGE_BYTES),
  ) {
    this.cells = new Int32Array(memory, 0, CELLS);
    this.message = Buffer.from(memory, 4 * CELLS);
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
      const failure = this.message.toString("utf8", 0, Atomics.load(cells, FAILURE));
      if (failure !== "") throw new RunError(failure);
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
        const length = this.message.write(`a training thread failed: ${messageOf(error)}`);
        Atomics.store(cells, FAILURE, length);
        throw error;
      } finally {
        if ((Atomics.add(cells, FINISHED, 1) + 1) % parts === 0) Atomics.notify(cells, FINISHED);
      }
    }
  }
}
