// The binary record of one training position (packed, little-endian). The kernel, every step of an
// export and the `.npy` file all use this format.

import { deriveSeed } from "../../openings/seeds.js";
import type { SquareSet } from "../../rules/squares.js";

/** Each field with NumPy's name for its type. docs/reference/training-data.md gives their meanings. */
export const RECORD_FIELDS = [
  ["white", "<u8"],
  ["black", "<u8"],
  ["kings", "<u8"],
  ["group", "<u4"],
  ["ply", "<u2"],
  ["score", "<i2"],
  ["turn", "|u1"],
  ["result", "|u1"],
  ["from", "|u1"],
  ["to", "|u1"],
] as const;

export const RECORD_BYTES = 36;
export const NO_SCORE = -32768;
export const LARGEST_SCORE = 32767;

const RECORD_WORDS = RECORD_BYTES / 4;
/** Where each field starts, in bytes. */
const AT = {
  white: 0,
  black: 8,
  kings: 16,
  group: 24,
  ply: 28,
  score: 30,
  turn: 32,
  result: 33,
  from: 34,
  to: 35,
};
/** A record starts with three bitboards, which take six 32-bit words. */
const SET_WORDS = 6;

function bitsIn(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** A view of some records, which are addressed by their index. */
export class Records {
  readonly length: number;
  private readonly view: DataView;
  private readonly words: Int32Array;

  constructor(readonly bytes: Uint8Array) {
    this.length = bytes.length / RECORD_BYTES;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
  }

  static blank(length: number): Records {
    return new Records(new Uint8Array(length * RECORD_BYTES));
  }

  /** Returns a range of the records, without copying them. */
  part(first: number, length: number): Records {
    return new Records(this.bytes.subarray(first * RECORD_BYTES, (first + length) * RECORD_BYTES));
  }

  white(index: number): SquareSet {
    return this.set(index * RECORD_BYTES + AT.white);
  }

  black(index: number): SquareSet {
    return this.set(index * RECORD_BYTES + AT.black);
  }

  kings(index: number): SquareSet {
    return this.set(index * RECORD_BYTES + AT.kings);
  }

  group(index: number): number {
    return this.view.getUint32(index * RECORD_BYTES + AT.group, true);
  }

  ply(index: number): number {
    return this.view.getUint16(index * RECORD_BYTES + AT.ply, true);
  }

  score(index: number): number {
    return this.view.getInt16(index * RECORD_BYTES + AT.score, true);
  }

  setScore(index: number, score: number): void {
    this.view.setInt16(index * RECORD_BYTES + AT.score, score, true);
  }

  turn(index: number): number {
    return this.view.getUint8(index * RECORD_BYTES + AT.turn);
  }

  result(index: number): number {
    return this.view.getUint8(index * RECORD_BYTES + AT.result);
  }

  from(index: number): number {
    return this.view.getUint8(index * RECORD_BYTES + AT.from);
  }

  to(index: number): number {
    return this.view.getUint8(index * RECORD_BYTES + AT.to);
  }

  pieces(index: number): number {
    const low = this.word(index, 0) | this.word(index, 2);
    return bitsIn(low) + bitsIn(this.word(index, 1) | this.word(index, 3));
  }

  /** A hash of the pieces and the side to move. Each `salt` gives an independent hash. */
  positionHash(index: number, salt: number): number {
    let hash = salt + this.turn(index);
    for (let word = 0; word < SET_WORDS; word++) {
      hash = Math.imul(hash ^ this.word(index, word), 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    return deriveSeed(hash);
  }

  samePosition(index: number, other: Records, otherIndex: number): boolean {
    for (let word = 0; word < SET_WORDS; word++)
      if (this.word(index, word) !== other.word(otherIndex, word)) return false;
    return this.turn(index) === other.turn(otherIndex);
  }

  copy(index: number, target: Records, targetIndex: number): void {
    for (let word = 0; word < RECORD_WORDS; word++)
      target.words[targetIndex * RECORD_WORDS + word] = this.word(index, word);
  }

  /** Filters the records in place, testing them in order, and returns those that pass. */
  keep(passes: (index: number) => boolean): Records {
    let kept = 0;
    for (let index = 0; index < this.length; index++)
      if (passes(index)) this.copy(index, this, kept++);
    return this.part(0, kept);
  }

  private word(index: number, word: number): number {
    return this.words[index * RECORD_WORDS + word] ?? 0;
  }

  private set(at: number): SquareSet {
    return this.view.getUint32(at, true) + 2 ** 32 * this.view.getUint32(at + 4, true);
  }
}

/** Records in batches. The consumer may change a batch, and its memory is reused for the next one. */
export type Batches = AsyncIterable<Records>;
