// The helper threads of a parallel search (lazy SMP). See `kernel/search/lazy-smp.ts`.

import { tablebaseHost, type Tablebase } from "../../endgame/tablebase.js";
import { joinKernel } from "../../rules/join-kernel.js";
import type { KernelExports } from "../../rules/kernel-interface.js";
import { countAsGarbage, type SharedKernel } from "../../rules/shared-memory.js";
import { RunError } from "../../system/errors.js";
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

interface HelperThread {
  terminate(): unknown;
}

/** Makes a thread call `runHelper(setup)`. That must happen even while the calling thread is blocked. */
export type StartHelper = (setup: HelperSetup) => HelperThread;

function helpForever(
  { shared, startBytes, workspace, tablebase }: HelperSetup,
  signals: HelperSignals,
): never {
  const stopRequested = (): boolean => {
    signals.nodes = exports.searchNodes();
    return signals.root === 0 || signals.nodes >= signals.maxNodes;
  };
  const host = { stopRequested, ...tablebaseHost(tablebase) };
  const exports = joinKernel(shared, startBytes, host);
  exports.becomeHelper(workspace);
  for (;;) {
    signals.state = HelperState.Idle;
    signals.waitWhile(HelperState.Idle);
    const { root } = signals;
    if (root !== 0) exports.help(root);
  }
}

/** The whole life of a helper thread. */
export function runHelper(setup: HelperSetup): void {
  const signals = new HelperSignals(setup.signalMemory);
  try {
    helpForever(setup, signals);
  } finally {
    signals.state = HelperState.Failed;
  }
}

export class Helpers {
  private readonly signals: HelperSignals[] = [];
  private readonly workers: HelperThread[] = [];

  /** `main` must not have been used yet, because each helper resets the shared memory as it starts. */
  constructor(
    count: number,
    private readonly shared: SharedKernel,
    private readonly main: KernelExports,
    tablebase: Tablebase,
    private readonly startHelper: StartHelper,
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
    const workspace = this.main.allocateWorkspace();
    this.workers.push(this.startHelper({ ...setup, workspace, signalMemory: signals.memory }));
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
