// The games of a pool's threads, in memory that they share with the main thread. Showing a game wakes
// nobody, and looking at one interrupts no search.

import type { LiveGame, LiveGameSlot } from "../../game/live-game.js";

const STAND_BYTES = 8192;
/** Asking for the games keeps them watched for this long. */
const WATCHED_MS = 2000;

// Each stand is a seqlock with two counters. Its version is odd while it is being written.
const VERSION = 0;
const LENGTH = 1;

interface Shown {
  readonly game: LiveGame;
  readonly atMs: number;
}

export class Stands {
  /** The counters of each stand, and then whether they are watched. */
  private readonly counters: Int32Array;
  private readonly texts: Buffer;
  private lapse: NodeJS.Timeout | undefined;

  constructor(
    readonly count: number,
    readonly memory = new SharedArrayBuffer(4 * (2 * count + 1) + count * STAND_BYTES),
  ) {
    this.counters = new Int32Array(memory, 0, 2 * count + 1);
    this.texts = Buffer.from(memory, this.counters.byteLength);
  }

  /** For the thread that plays at this stand. */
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

  /** Asking is watching: quick games are shown from now on. */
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
    // A thread that died while writing has left the version odd.
    const writing = (Atomics.load(this.counters, 2 * index + VERSION) + 1) | 1;
    Atomics.store(this.counters, 2 * index + VERSION, writing);
    const length =
      text.length > STAND_BYTES ? 0 : this.texts.write(text, index * STAND_BYTES, "latin1");
    Atomics.store(this.counters, 2 * index + LENGTH, length);
    Atomics.store(this.counters, 2 * index + VERSION, writing + 1);
  }

  /** Empty if it was being written just then. */
  private read(index: number): string {
    const version = Atomics.load(this.counters, 2 * index + VERSION);
    const start = index * STAND_BYTES;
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
