// The transposition table (TT): what earlier searches of this game found out about each position.
// All search threads share it without locks.

import { integer } from "../option";
import { THREADS } from "./parameters";
import { isDecisive } from "./score";

const HASH = integer(
  "hash",
  0,
  0,
  512,
  "MiB of transposition table, rounded down to a power of two; 0 fits it to the search, up to 256",
);

export const LOWER_BOUND = 1;
export const UPPER_BOUND = 2;
export const NO_MOVE = 255;

/**
 * An entry is one word, loaded and stored whole, so that no thread sees a half-written entry:
 *
 *     63          37 36  34 33    32 31   24 23   16 15     0
 *     |  key bits   | age  | bounds | move  | depth | score  |
 */
export type Entry = u64;

const KEY_SHIFT = 37;
const AGE_SHIFT = 34;
const BOUNDS_SHIFT = 32;
const MOVE_SHIFT = 24;
const DEPTH_SHIFT = 16;
const AGES: u32 = 7;

const ENTRY_BYTES: usize = 8;
const BUCKET_BYTES = 2 * ENTRY_BYTES;
/** About one node in five is stored, so this size is enough for several searches. */
const BYTES_PER_NODE = 8;
const SMALLEST_BYTES = 1 << 15;
const LARGEST_FIRST_BYTES = 1 << 24;
/** The table is nearly full when its size in bytes is this many times a search's node count. */
const FULL_BYTES_PER_NODE = 2;
const LARGEST_GROWN_BYTES = 1 << 28;

/**
 * Most probes come from nodes near the horizon, and in a large table each of them waits for main
 * memory. So those nodes use only the start of such a table, which stays in the CPU's cache. This
 * is not done with several threads, which would keep taking that part from each other's caches.
 */
const SHALLOW_DEPTH = 2;
const SHALLOW_BYTES: usize = 1 << 18;
const LARGEST_UNDIVIDED_BYTES: usize = 1 << 22;

/** This state is in shared memory, so that every thread sees it. */
@unmanaged
class Table {
  /** Low 32 bits: the address. High 32 bits: the bucket offset mask. One write updates both. */
  extent: u64;
  /** The number of the current search, modulo 8. */
  age: u32;
  /** Limits the bucket offset of a shallow node. All its bits are set if the table is not divided. */
  shallowMask: usize;
}

const table = changetype<Table>(memory.data(offsetof<Table>(), 8));

export function boundsOf(entry: Entry): i32 {
  return i32(entry >> BOUNDS_SHIFT) & (LOWER_BOUND | UPPER_BOUND);
}

export function depthOf(entry: Entry): i32 {
  return i32(u8(entry >> DEPTH_SHIFT));
}

/** The best move's index in the list of legal moves. */
export function moveOf(entry: Entry): i32 {
  return i32(u8(entry >> MOVE_SHIFT));
}

export function holds(entry: Entry, key: u64): bool {
  return (entry ^ key) >> KEY_SHIFT === 0 && boundsOf(entry) !== 0;
}

/**
 * Adjusts a win or loss score. In the table, the distance to the win is counted from the entry's
 * position. In the search, it is counted from the root.
 */
function shiftWinScore(score: i32, plies: i32): i32 {
  if (!isDecisive(score)) return score;
  return score > 0 ? score + plies : score - plies;
}

export function scoreOf(entry: Entry, ply: i32): i32 {
  return shiftWinScore(i16(entry), -ply);
}

export function makeEntry(
  key: u64,
  depth: i32,
  score: i32,
  bounds: i32,
  move: i32,
  ply: i32,
): Entry {
  return (
    ((key >> KEY_SHIFT) << KEY_SHIFT) |
    (u64(table.age) << AGE_SHIFT) |
    (u64(bounds) << BOUNDS_SHIFT) |
    (u64(min(move, NO_MOVE)) << MOVE_SHIFT) |
    (u64(depth) << DEPTH_SHIFT) |
    u64(u16(shiftWinScore(score, ply)))
  );
}

/**
 * Returns the address of the entry for `key`, or else of the entry to overwrite. A bucket has two
 * entries. The first keeps the deepest result of the current search, and the second any other.
 */
export function slotFor(key: u64, depth: i32): usize {
  const extent = table.extent;
  const part = select<usize>(table.shallowMask, usize.MAX_VALUE, depth <= SHALLOW_DEPTH);
  const bucket = usize(extent) + (usize(key) & usize(extent >> 32) & part);
  const deep = load<Entry>(bucket);
  if (holds(deep, key)) return bucket;
  if (holds(load<Entry>(bucket, ENTRY_BYTES), key)) return bucket + ENTRY_BYTES;
  const stale = (u32(deep >> AGE_SHIFT) & AGES) !== table.age;
  return stale || depthOf(deep) <= depth ? bucket : bucket + ENTRY_BYTES;
}

/** Returns the best move of a shallow search that `slotFor` does not find at this depth, if any. */
export function shallowMove(key: u64, depth: i32): i32 {
  if (depth <= SHALLOW_DEPTH || table.shallowMask === usize.MAX_VALUE) return NO_MOVE;
  const entry = load<Entry>(slotFor(key, SHALLOW_DEPTH));
  return holds(entry, key) ? moveOf(entry) : NO_MOVE;
}

function placeTable(address: usize, bytes: usize): void {
  const isDivided = bytes > LARGEST_UNDIVIDED_BYTES && THREADS.value === 1;
  table.shallowMask = isDivided ? SHALLOW_BYTES - 1 : usize.MAX_VALUE;
  table.extent = (u64(bytes - BUCKET_BYTES) << 32) | u64(address);
}

/** Frees the table. The next search allocates a new one of a suitable size. */
export function dropTranspositionTable(): void {
  if (table.extent !== 0) heap.free(usize(table.extent));
  table.extent = 0;
  table.age = 0;
}

/** Sizes the table for the search. A larger table would cause cache misses and be slow to clear. */
export function prepareTranspositionTable(expectedNodes: f64): void {
  table.age = (table.age + 1) & AGES;
  if (table.extent !== 0) return;

  const fitted = max<f64>(
    SMALLEST_BYTES,
    min<f64>(BYTES_PER_NODE * expectedNodes, LARGEST_FIRST_BYTES),
  );
  const wanted = HASH.on ? HASH.value << 20 : i32(fitted);
  const bytes = usize(1 << (31 - clz(wanted)));
  const address = heap.alloc(bytes);
  memory.fill(address, 0, bytes);
  placeTable(address, bytes);
}

/**
 * Doubles the table when a long search has filled it, unless the option `hash` is set. The index
 * gains one bit, so the old table is copied into both halves, and no entry is lost.
 */
export function growTranspositionTable(nodes: f64): void {
  const needed = min<f64>(FULL_BYTES_PER_NODE * nodes, LARGEST_GROWN_BYTES / 2);
  if (HASH.on || needed < LARGEST_FIRST_BYTES) return;
  for (let bytes = transpositionTableBytes(); f64(bytes) <= needed; bytes *= 2) {
    const address = heap.realloc(usize(table.extent), 2 * bytes);
    memory.copy(address + bytes, address, bytes);
    placeTable(address, 2 * bytes);
  }
}

function transpositionTableBytes(): usize {
  return usize(table.extent >> 32) + BUCKET_BYTES;
}
