// The hash table: what earlier searches of this game found out about each position.

import { pliesToDraw } from "./draws";
import { integer } from "./option";
import { Position } from "./position";
import { mix } from "./random";
import { isDecisive } from "./score";

const HASH = integer(
  "hash",
  0,
  0,
  512,
  "MiB of hash table, rounded down to a power of two; 0 fits it to a game's first search",
);

export const LOWER_BOUND = 1;
export const UPPER_BOUND = 2;
export const NO_MOVE = 255;

@unmanaged
export class Entry {
  lock: u32;
  /** Wins and losses are counted from this position here, and from the root in the search. */
  private distance: i16;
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
    return shiftWin(this.distance, -ply);
  }

  @inline write(key: u64, depth: i32, score: i32, bounds: i32, move: i32, ply: i32): void {
    this.lock = (u32(key >> 32) & KEY_BITS) | (age << 2) | u32(bounds);
    this.distance = i16(shiftWin(score, ply));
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

function shiftWin(score: i32, plies: i32): i32 {
  if (!isDecisive(score)) return score;
  return score > 0 ? score + plies : score - plies;
}

/** A position that a move limit is about to draw is not the one that it was with time in hand. */
function kingKey(position: Position): u64 {
  const runs = (position.ownRun << 8) | position.enemyRun;
  return mix(mix(position.kings) + u64((pliesToDraw(position) << 16) | runs));
}

export function keyOf(position: Position): u64 {
  const kings = position.kings === 0 ? 0 : kingKey(position);
  const own = mix((position.own << 1) | u64(position.turn));
  return mix(own + position.enemy + kings);
}

/** Forgets everything. The next search sizes the table afresh. */
export function dropTable(): void {
  if (table !== 0) heap.free(table);
  table = 0;
  age = 0;
}

/** A table that is larger than it need be costs cache misses, and time to clear for each game. */
export function prepareTable(expectedNodes: f64): void {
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
