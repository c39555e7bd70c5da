// Communication between the main search thread and its helper threads. They use shared memory,
// because a thread cannot receive messages while it searches.

/** The main thread sets `Searching`. The helper thread sets the other states. */
export const HelperState = { Starting: 0, Idle: 1, Searching: 2, Failed: 3 } as const;
export type HelperState = (typeof HelperState)[keyof typeof HelperState];

const STATE = 0;
/** The cell that holds the address of the position to search, or 0 to stop the helper. */
const ROOT = 1;
const NODES_OFFSET = 8;

export class HelperSignals {
  private readonly cells: Int32Array;
  private readonly count: Float64Array;

  constructor(readonly memory: SharedArrayBuffer = new SharedArrayBuffer(24)) {
    this.cells = new Int32Array(memory, 0, 2);
    this.count = new Float64Array(memory, NODES_OFFSET, 2);
  }

  get state(): number {
    return Atomics.load(this.cells, STATE);
  }

  set state(state: HelperState) {
    Atomics.store(this.cells, STATE, state);
    Atomics.notify(this.cells, STATE);
  }

  get root(): number {
    return Atomics.load(this.cells, ROOT);
  }

  set root(address: number) {
    Atomics.store(this.cells, ROOT, address);
  }

  get nodes(): number {
    return this.count[0] ?? 0;
  }

  set nodes(nodes: number) {
    this.count[0] = nodes;
  }

  get maxNodes(): number {
    return this.count[1] ?? 0;
  }

  set maxNodes(nodes: number) {
    this.count[1] = nodes;
  }

  /** Blocks this thread. It loops, because a notification for an earlier wait may arrive late. */
  waitWhile(state: HelperState, ms = Infinity): void {
    while (Atomics.wait(this.cells, STATE, state, ms) === "ok");
  }
}
