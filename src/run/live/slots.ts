// The games in progress on a pool's threads, kept in shared memory. Writing a game does not wake
// the main thread, and reading one does not interrupt a search.

import type { LiveGame, LiveGameSlot } from "../../game/live-game.js";

const SLOT_BYTES = 8192;
/** After each call of `games`, the games count as being watched for this long. */
const WATCHED_MS = 2000;

// Each slot has two counters: a version, and the length of its text. The version is odd during a
// write, so a reader can detect a half-written text (a seqlock).
const VERSION = 0;
const LENGTH = 1;

interface Shown {
  readonly game: LiveGame;
  readonly atMs: number;
}

export class LiveGameSlots {
  /** The two counters of each slot, followed by one flag that says whether anyone is watching. */
  private readonly counters: Int32Array;
  private readonly texts: Buffer;
  private lapse: NodeJS.Timeout | undefined;

  constructor(
    readonly count: number,
    readonly memory = new SharedArrayBuffer(4 * (2 * count + 1) + count * SLOT_BYTES),
  ) {
    this.counters = new Int32Array(memory, 0, 2 * count + 1);
    this.texts = Buffer.from(memory, this.counters.byteLength);
  }

  /** Returns the slot through which one game thread publishes its game. */
  at(index: number): LiveGameSlot {
    const { counters, count } = this;
    return {
      get watched(): boolean {
        return Atomics.load(counters, 2 * count) !== 0;
      },
      show: (game) => this.write(index, JSON.stringify({ game, atMs: Date.now() } satisfies Shown)),
    };
  }

  clear(index: number): void {
    this.write(index, "");
  }

  /**
   * Returns the games in progress. A game with very short move times is published only while
   * someone watches, so each call also sets the flag that says so.
   */
  games(): LiveGame[] {
    Atomics.store(this.counters, 2 * this.count, 1);
    clearTimeout(this.lapse);
    this.lapse = setTimeout(
      () => Atomics.store(this.counters, 2 * this.count, 0),
      WATCHED_MS,
    ).unref();
    return Array.from({ length: this.count }, (_, index) => this.read(index))
      .filter((text) => text !== "")
      .map((text): Shown => JSON.parse(text))
      .map(({ game, atMs }) => ({ ...game, thinkingMs: Math.max(0, Date.now() - atMs) }));
  }

  private write(index: number, text: string): void {
    // The `| 1` keeps the version odd even if a thread died during an earlier write.
    const writing = (Atomics.load(this.counters, 2 * index + VERSION) + 1) | 1;
    Atomics.store(this.counters, 2 * index + VERSION, writing);
    const length =
      text.length > SLOT_BYTES ? 0 : this.texts.write(text, index * SLOT_BYTES, "latin1");
    Atomics.store(this.counters, 2 * index + LENGTH, length);
    Atomics.store(this.counters, 2 * index + VERSION, writing + 1);
  }

  /** Returns the slot's text, or an empty string if it was being written at the same time. */
  private read(index: number): string {
    const version = Atomics.load(this.counters, 2 * index + VERSION);
    const start = index * SLOT_BYTES;
    const text = this.texts.toString(
      "latin1",
      start,
      start + Atomics.load(this.counters, 2 * index + LENGTH),
    );
    return version % 2 === 0 && Atomics.load(this.counters, 2 * index + VERSION) === version
      ? text
      : "";
  }
}
