// The entries of the index of positions: one for each position of each game.
//
// A position has a hash of 48 bits. Eight of these bits choose a bucket. The other 40 are stored in
// the entry, which has two 32-bit words:
//
//   word 0   hash (32)
//   word 1   hash (8) | the game's place in its block (12) | the next move's from (6) and to (6)
//
// Two positions can share a hash. Among 200,000 games, about one search in ten million therefore
// finds a game that does not reach the position.

import { GameReplay } from "../../game/replay.js";
import type { Move } from "../../rules/move.js";
import type { Position } from "../../rules/position.js";
import { BLOCK_GAMES, type IndexedGame } from "../../store/finding/index-file.js";

const BUCKETS = 256;
const ENTRY_BYTES = 8;

/** Stored in place of the next move for a game's last position. */
const NO_MOVE = 0;

/** Packs a move's first and last square into one number. Two captures can give the same number. */
export function endsOf({ from, to }: Pick<Move, "from" | "to">): number {
  return (from << 6) | to;
}

/** Scrambles the bits of a 32-bit word, with the final step of MurmurHash3. */
function mix(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** A mutable hash, because allocating an object for each of millions of positions would be slow. */
class Hash {
  low = 0;
  high = 0;

  /** Hashes the pieces and the side to move, but not the variant or the draw counters. */
  set(blackToMove: boolean, white: number, black: number, kings: number): this {
    this.low = blackToMove ? 1 : 2;
    this.high = 3;
    this.add(white);
    this.add(black);
    this.add(kings);
    return this;
  }

  private add(squares: number): void {
    const upper = Math.floor(squares / 2 ** 25);
    this.high = mix(this.high ^ upper) + this.low;
    this.low = mix(mix(this.low ^ (squares - upper * 2 ** 25)) + this.high);
    this.high = mix(this.high ^ this.low);
  }

  get bucket(): number {
    return this.high & (BUCKETS - 1);
  }

  /** The part of the hash that is stored in word 1. */
  get topByte(): number {
    return this.high >>> 24;
  }
}

function hashOf({ turn, white, black, kings }: Position): Hash {
  return new Hash().set(turn === "black", white, black, kings);
}

export function bucketOf(position: Position): number {
  return hashOf(position).bucket;
}

/** Entries in the order in which they are made, each with its bucket. */
class Entries {
  private readonly words: Int32Array;
  private readonly buckets: Uint8Array;
  length = 0;

  constructor(capacity: number) {
    this.words = new Int32Array(2 * capacity);
    this.buckets = new Uint8Array(capacity);
  }

  add(hash: Hash, id: number, ends: number): void {
    this.words[2 * this.length] = hash.low;
    this.words[2 * this.length + 1] = (hash.topByte << 24) | ((id % BLOCK_GAMES) << 12) | ends;
    this.buckets[this.length++] = hash.bucket;
  }

  /** A counting sort, which keeps the order within a bucket. */
  byBucket(): Uint8Array[] {
    const { words, length, buckets } = this;
    const sizes = new Int32Array(BUCKETS);
    for (let entry = 0; entry < length; entry++)
      sizes[buckets[entry] ?? 0] = (sizes[buckets[entry] ?? 0] ?? 0) + ENTRY_BYTES;
    const sorted = new DataView(new ArrayBuffer(length * ENTRY_BYTES));
    let end = 0;
    const next = sizes.map((size) => (end += size) - size);
    const pieces = Array.from(
      sizes,
      (size, bucket) => new Uint8Array(sorted.buffer, next[bucket], size),
    );
    for (let entry = 0; entry < length; entry++) {
      const bucket = buckets[entry] ?? 0;
      const at = next[bucket] ?? 0;
      sorted.setInt32(at, words[2 * entry] ?? 0, true);
      sorted.setInt32(at + 4, words[2 * entry + 1] ?? 0, true);
      next[bucket] = at + ENTRY_BYTES;
    }
    return pieces;
  }
}

let replay: GameReplay | undefined;

/** Builds the hash buckets for one segment of the index. `games` must be sorted by id. */
export function bucketsFrom(games: readonly IndexedGame[]): Uint8Array[] {
  const capacity = games.reduce(
    (sum, { moves }) => sum + Math.ceil(moves.length / "1-6 ".length) + 1,
    0,
  );
  const entries = new Entries(capacity);
  const hash = new Hash();
  replay ??= new GameReplay();
  for (const game of games) {
    replay.readMoves(game);
    for (let ply = 0; ply <= replay.plies; ply++) {
      const white = replay.piecesOf("white", ply);
      const black = replay.piecesOf("black", ply);
      hash.set(replay.mover(ply) === "black", white, black, replay.kings(ply));
      const ends = endsOf({ from: replay.from(ply), to: replay.to(ply) });
      entries.add(hash, game.id, ply < replay.plies ? ends : NO_MOVE);
    }
  }
  return entries.byBucket();
}

/**
 * The ids of the games that reach a position, and the first and last square of the move that each
 * plays next.
 */
export interface Visits {
  readonly ids: number[];
  readonly ends: number[];
}

/**
 * Adds to `visits` the games that reach the position, from one block of `BLOCK_GAMES` game ids. If
 * a game repeats the position, only its first visit counts.
 */
export function addVisits(
  visits: Visits,
  position: Position,
  block: number,
  bucket: Uint8Array,
): void {
  const { low, topByte } = hashOf(position);
  const words = new DataView(bucket.buffer, bucket.byteOffset, bucket.length);
  for (let at = 0; at < bucket.length; at += ENTRY_BYTES) {
    if (words.getInt32(at, true) !== low) continue;
    const rest = words.getUint32(at + 4, true);
    const id = block * BLOCK_GAMES + ((rest >>> 12) % BLOCK_GAMES);
    if (rest >>> 24 !== topByte || id === visits.ids.at(-1)) continue;
    visits.ids.push(id);
    visits.ends.push(rest & 0xfff);
  }
}
