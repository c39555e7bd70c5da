// The helper threads of a parallel search (lazy SMP). See `kernel/search/lazy-smp.ts`.

import { Worker } from "node:worker_threads";
import type { Tablebase } from "../../endgame/tablebase.js";
import type { KernelExports } from "../../rules/kernel-interface.js";
import { countAsGarbage, type SharedKernel } from "../../rules/shared-memory.js";
import { RunError } from "../../system/errors.js";
import { packageFile } from "../../system/package.js";
import { HelperSignals, HelperState } from "./helper-signals.js";

/**
 * The timeout for starting a thread. It is needed because a thread that dies before our code runs
 * cannot report its failure.
 */
const START_MS = 60_000;

/**
 * The minimum node budget per thread. A thread checks its budget only every 2,048 nodes, so with
 * smaller budgets the threads would exceed the node limit.
 */
const MIN_SHARE_NODES = 8192;

export interface HelperSetup {
  readonly shared: SharedKernel;
  /** The size of the memory that a kernel initialises when it starts. */
  readonly startBytes: number;
  readonly workspace: number;
  readonly tablebase: Tablebase;
  readonly signalMemory: SharedArrayBuffer;
}

export class Helpers {
  private readonly signals: HelperSignals[] = [];
  private readonly workers: Worker[] = [];

  /** `main` must not have been used yet, because each helper resets the shared memory as it starts. */
  constructor(
    count: number,
    private readonly shared: SharedKernel,
    private readonly main: KernelExports,
    tablebase: Tablebase,
  ) {
    const startBytes = shared.memory.buffer.byteLength;
    try {
      while (this.workers.length < count) this.add({ shared, startBytes, tablebase });
    } catch (error) {
      void this.close();
      throw error;
    }
  }

  /** The number of nodes that the helpers have searched in the current or latest search. */
  get nodes(): number {
    return this.signals.reduce((sum, { nodes }) => sum + nodes, 0);
  }

  resetNodes(): void {
    for (const signals of this.signals) signals.nodes = 0;
  }

  /**
   * Starts the helpers. Each stops itself at its share of the node limit, because a signal from the
   * main thread may come too late.
   */
  start(nodeLimit: number): void {
    this.checkIdle();
    const share = nodeLimit / (this.signals.length + 1);
    if (share < MIN_SHARE_NODES) return;
    for (const signals of this.signals) {
      signals.maxNodes = share;
      signals.root = this.main.rootPosition();
      signals.state = HelperState.Searching;
    }
  }

  /** Stops the helpers, and waits until none of them uses the board or the hash table. */
  stop(): void {
    for (const signals of this.signals) signals.root = 0;
    for (const signals of this.signals) signals.waitWhile(HelperState.Searching);
    this.checkIdle();
  }

  async close(): Promise<void> {
    countAsGarbage(this.shared.memory);
    await Promise.all(this.workers.map((worker) => worker.terminate()));
  }

  /**
   * Starts a helper thread and waits until it is ready. Helpers must start one at a time, because
   * they all initialise the same memory.
   */
  private add(setup: Omit<HelperSetup, "workspace" | "signalMemory">): void {
    const signals = new HelperSignals();
    const workerData: HelperSetup = {
      ...setup,
      workspace: this.main.allocateWorkspace(),
      signalMemory: signals.memory,
    };
    const file = packageFile("dist/engines/builtin/helper-worker.js");
    const worker = new Worker(file, { workerData, execArgv: [] });
    // Ignore the error event, because the main thread detects a failure through shared memory.
    worker.on("error", () => {}).unref();
    this.workers.push(worker);
    this.signals.push(signals);
    signals.waitWhile(HelperState.Starting, START_MS);
    this.checkIdle();
  }

  private checkIdle(): void {
    if (this.signals.every(({ state }) => state === HelperState.Idle)) return;
    void this.close();
    throw new RunError("a helper thread of the search has failed; try fewer threads");
  }
}
