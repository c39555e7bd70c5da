// What the main search thread and its helpers tell each other. None of them returns to an event loop
// during a search, so they use shared memory in place of messages.

/** `Searching` is set by the main thread, and the others by the helper. */
export const HelperState = { Starting: 0, Idle: 1, Searching: 2, Failed: 3 } as const;
export type HelperState = (typeof HelperState)[keyof typeof HelperState];

const STATE = 0;
/** The address of the position to search, and 0 once the helper should stop. */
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

  /** Blocks this thread. A wake-up meant for an earlier wait can arrive late, hence the loop. */
  waitWhile(state: HelperState, ms = Infinity): void {
    while (Atomics.wait(this.cells, STATE, state, ms) === "ok");
  }
}
