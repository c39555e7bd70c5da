// The transposition table (TT): what earlier searches of this game found out about each position.

import { integer } from "../option";
import { isDecisive } from "./score";

const HASH = integer(
  "hash",
  0,
  0,
  512,
  "MiB of transposition table, rounded down to a power of two; 0 fits it to a game's first search",
);

export const LOWER_BOUND = 1;
export const UPPER_BOUND = 2;
export const NO_MOVE = 255;

@unmanaged
export class Entry {
  lock: u32;
  /** The score, with a win or loss counted from this position; the search counts from the root. */
  private stored: i16;
  depth: u8;
  /** The best move's place in the list of legal moves. */
  move: u8;

  /** The low five bits of the lock hold the kind of bound and the search that stored it. */
  @inline get bounds(): i32 {
    return this.lock & 3;
  }

  @inline get age(): u32 {
    return (this.lock >> 2) & AGES;
  }

  @inline holds(key: u64): bool {
    return ((this.lock ^ u32(key >> 32)) & KEY_BITS) === 0 && this.bounds !== 0;
  }

  @inline score(ply: i32): i32 {
    return shiftWinScore(this.stored, -ply);
  }

  @inline write(key: u64, depth: i32, score: i32, bounds: i32, move: i32, ply: i32): void {
    this.lock = (u32(key >> 32) & KEY_BITS) | (age << 2) | u32(bounds);
    this.stored = i16(shiftWinScore(score, ply));
    this.depth = u8(depth);
    this.move = u8(min(move, NO_MOVE));
  }
}

const AGES: u32 = 7;
const KEY_BITS: u32 = ~u32(31);
const ENTRY_BYTES = offsetof<Entry>();
const BUCKET_BYTES = ENTRY_BYTES * 2;
/** About one node in five is stored, so this leaves room for several searches. */
const BYTES_PER_NODE = 8;
const SMALLEST_BYTES = 1 << 15;
const LARGEST_FITTED_BYTES = 1 << 24;

let table: usize = 0;
let offsetMask: usize = 0;
let age: u32 = 0;

function shiftWinScore(score: i32, plies: i32): i32 {
  if (!isDecisive(score)) return score;
  return score > 0 ? score + plies : score - plies;
}

/** Forgets everything. The next search sizes the table afresh. */
export function dropTranspositionTable(): void {
  if (table !== 0) heap.free(table);
  table = 0;
  age = 0;
}

/** A table that is larger than it need be costs cache misses, and time to clear for each game. */
export function prepareTranspositionTable(expectedNodes: f64): void {
  age = (age + 1) & AGES;
  if (table !== 0) return;

  const fitted = max<f64>(
    SMALLEST_BYTES,
    min<f64>(BYTES_PER_NODE * expectedNodes, LARGEST_FITTED_BYTES),
  );
  const wanted = HASH.on ? HASH.value << 20 : i32(fitted);
  const bytes = usize(1 << (31 - clz(wanted)));
  table = heap.alloc(bytes);
  offsetMask = bytes - BUCKET_BYTES;
  memory.fill(table, 0, bytes);
}

/**
 * The entry that holds `key`, or else the one to overwrite. Of a bucket's two entries the first
 * keeps the deepest result of the current search, and the second takes whatever is left.
 */
export function entryFor(key: u64, depth: i32): Entry {
  const bucket = table + (usize(key) & offsetMask);
  const deep = changetype<Entry>(bucket);
  const recent = changetype<Entry>(bucket + ENTRY_BYTES);
  if (deep.holds(key)) return deep;
  if (recent.holds(key)) return recent;
  return deep.age !== age || i32(deep.depth) <= depth ? deep : recent;
}
