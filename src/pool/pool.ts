import { Piscina } from "piscina";
import { messageOf, RunError } from "../input/errors.js";
import { StopFlag } from "./stop-flag.js";
import type { WorkerStart } from "./worker-start.js";

/** A task that kills its thread this many times is the cause, and not a victim. */
const ATTEMPTS = 3;

/** A fixed number of threads, each running the default export of one file. */
export class Pool<Setup, Task, Result> {
  private readonly stopFlag = new StopFlag();
  private readonly piscina: Piscina<Task, Result>;
  private startFailure: unknown;

  constructor(file: string, threads: number, setup: Setup) {
    const workerData: WorkerStart<Setup> = { setup, stopMemory: this.stopFlag.memory };
    this.piscina = new Piscina({
      filename: file,
      minThreads: threads,
      maxThreads: threads,
      idleTimeout: Infinity,
      workerData,
      // With atomics an idle thread sleeps outside its event loop, and drains no pipes.
      atomics: "disabled",
      recordTiming: false,
      // Flags of the host program, such as `--input-type`, may not suit a worker.
      execArgv: [],
      // Little outlives a game, and a large nursery only adds to the memory in use.
      resourceLimits: { maxYoungGenerationSizeMb: 8 },
    });
    // A thread that dies while idle is replaced, and takes no work with it. One that cannot start
    // is not, and with the last of them the waiting tasks would wait for ever.
    this.piscina.on("error", (error) => {
      if (this.piscina.threads.length > 0) return;
      this.startFailure = error;
      void this.piscina.destroy();
    });
  }

  /** Tasks report their own failures in their results, so a rejection means that a thread died. */
  async run(task: Task): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.piscina.run(task);
      } catch (error) {
        if (this.startFailure !== undefined) {
          throw new RunError(`a worker thread cannot start: ${messageOf(this.startFailure)}`);
        }
        if (attempt < ATTEMPTS && this.piscina.threads.length > 0) continue;
        throw new RunError(`a worker thread died ${attempt} times: ${messageOf(error)}`);
      }
    }
  }

  /** Asks every task to return soon with what it has. */
  stop(): void {
    this.stopFlag.raise();
  }

  async close(): Promise<void> {
    await this.piscina.destroy();
  }
}
