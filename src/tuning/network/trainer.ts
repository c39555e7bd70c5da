// A kernel that trains a network on several threads. The result is the same for any number of them.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { RULES_KERNEL_FILE } from "../../rules/kernel-file.js";
import type { KernelExports } from "../../rules/kernel-interface.js";
import { Kernel } from "../../rules/kernel.js";
import { countAsGarbage, withSharedMemory, type SharedKernel } from "../../rules/shared-memory.js";
import { messageOf, RunError, shortageOf } from "../../system/errors.js";
import { packageFile } from "../../system/package.js";
import { StepParts } from "./step-parts.js";

export interface TrainerSetup {
  readonly shared: SharedKernel;
  readonly startBytes: number;
  readonly partsMemory: SharedArrayBuffer;
}

export class NetworkTrainer {
  readonly kernel: KernelExports;
  private readonly shared = withSharedMemory(readFileSync(RULES_KERNEL_FILE));
  private readonly parts: StepParts;
  private readonly workers: Worker[] = [];

  private constructor() {
    this.kernel = new Kernel(this.shared.module, {}, this.shared.memory).exports;
    this.parts = new StepParts(this.kernel);
  }

  /** The calling thread counts as one of `threads`. No more are started than a stage has parts. */
  static async start(threads: number): Promise<NetworkTrainer> {
    const trainer = new NetworkTrainer();
    const helpers = Math.min(threads, trainer.kernel.trainingParts()) - 1;
    try {
      await trainer.addHelpers(helpers);
    } catch (error) {
      await trainer.close();
      throw new RunError(`a worker thread cannot start: ${shortageOf(error) ?? messageOf(error)}`);
    }
    return trainer;
  }

  /**
   * Takes one gradient descent step on at most `MAX_BATCH_SIZE` examples, which are in the kernel's
   * memory. Returns their total loss before the step.
   */
  step(positions: number, labels: number, examples: number, rate: number): number {
    this.kernel.openBatch(positions, labels, examples, rate);
    this.parts.runStages();
    return this.kernel.closeBatch();
  }

  async close(): Promise<void> {
    countAsGarbage(this.shared.memory);
    await Promise.all(this.workers.map((worker) => worker.terminate()));
  }

  private async addHelpers(count: number): Promise<void> {
    const { shared, parts, workers } = this;
    const startBytes = shared.memory.buffer.byteLength;
    const workerData: TrainerSetup = { shared, startBytes, partsMemory: parts.memory };
    while (workers.length < count) {
      const file = packageFile("dist/tuning/network/trainer-worker.js");
      const worker = new Worker(file, { workerData, execArgv: [] });
      // Once the thread is ready, `StepParts` reports its failure.
      workers.push(worker.on("error", () => {}));
      await once(worker, "message");
    }
  }
}
