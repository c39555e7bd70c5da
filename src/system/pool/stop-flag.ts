/**
 * A stop request in shared memory. A search polls this flag, because it never returns to the event
 * loop and so cannot receive a message.
 */
export class StopFlag {
  private readonly cell: Int32Array;

  constructor(readonly memory: SharedArrayBuffer = new SharedArrayBuffer(4)) {
    this.cell = new Int32Array(memory);
  }

  get raised(): boolean {
    return Atomics.load(this.cell, 0) !== 0;
  }

  raise(): void {
    Atomics.store(this.cell, 0, 1);
    Atomics.notify(this.cell, 0);
  }

  async whenRaised(): Promise<void> {
    await Atomics.waitAsync(this.cell, 0, 0).value;
  }

  lower(): void {
    Atomics.store(this.cell, 0, 0);
  }
}
