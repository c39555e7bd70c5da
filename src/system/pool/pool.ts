import { Piscina } from "piscina";
import { messageOf, RunError, shortageOf } from "../errors.js";
import { endChildrenOf, noteChild, type ChildEvent } from "./children.js";
import { StopFlag } from "./stop-flag.js";
import type { WorkerStart } from "./worker-start.js";

/** A task is retried if its thread dies, up to this many attempts in total. */
const ATTEMPTS = 3;

/**
 * How long threads may take to end their child processes. A child process that outlives its thread
 * would become a zombie.
 */
const CLOSING_MS = 2000;

/** A fixed number of threads, each running the default export of one file. */
export class Pool<Setup, Task, Result> {
  private readonly stopFlag = new StopFlag();
  private readonly piscina: Piscina<Task, Result>;
  private readonly parents = new Set<number>();
  private startFailure: unknown;

  constructor(file: string, threads: number, setup: Setup) {
    const workerData: WorkerStart<Setup> = {
      setup,
      stopMemory: this.stopFlag.memory,
      started: new Int32Array(new SharedArrayBuffer(4)),
    };
    this.piscina = new Piscina({
      filename: file,
      minThreads: threads,
      maxThreads: threads,
      idleTimeout: Infinity,
      workerData,
      // With atomics, an idle thread would block its event loop and stop reading its engines'
      // pipes.
      atomics: "disabled",
      recordTiming: false,
      // Do not inherit Node flags such as `--input-type`, which may be invalid in a worker thread.
      execArgv: [],
      // Most objects live for only one game, so a larger V8 young generation would waste memory.
      resourceLimits: { maxYoungGenerationSizeMb: 8 },
    });
    // Piscina replaces a thread that dies while idle, but not one that fails to start. If no thread
    // is left, the pool is destroyed, because queued tasks would otherwise wait forever.
    this.piscina.on("error", (error) => {
      if (this.piscina.threads.length > 0) return;
      this.startFailure = error;
      void this.piscina.destroy();
    });
    this.piscina.on("message", ({ childEvent }: { childEvent?: ChildEvent }) => {
      if (childEvent === undefined) return;
      this.parents.add(childEvent.thread);
      noteChild(childEvent);
    });
  }

  /**
   * Runs a task, and retries it if its thread dies. A task must report its own failure in its
   * result, because any exception is taken to mean that the thread died.
   */
  async run(task: Task): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.piscina.run(task);
      } catch (error) {
        await endChildrenOf(this.deadParents(), 0);
        const failure = this.startFailure ?? error;
        const reason = shortageOf(failure) ?? messageOf(failure);
        if (this.startFailure !== undefined)
          throw new RunError(`a worker thread cannot start: ${reason}`);
        if (attempt >= ATTEMPTS || this.piscina.threads.length === 0)
          throw new RunError(`a worker thread died ${attempt} times: ${reason}`);
      }
    }
  }

  /** Asks every task to stop soon and return its partial result. */
  stop(): void {
    this.stopFlag.raise();
  }

  async close(): Promise<void> {
    this.stop();
    await endChildrenOf(this.parents, CLOSING_MS);
    await this.piscina.destroy();
    await endChildrenOf(this.parents, 0);
  }

  private deadParents(): Set<number> {
    const alive = this.piscina.threads.map(({ threadId }) => threadId);
    return new Set([...this.parents].filter((thread) => !alive.includes(thread)));
  }
}
