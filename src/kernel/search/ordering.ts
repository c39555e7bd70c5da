// Move ordering. The move from the transposition table is tried first. The other moves are sorted
// by the history heuristic, which measures how often each move has been best.

import { MAX_MOVES, MoveList } from "../board/move";
import { integer } from "../option";

const BONUS = integer(
  "historyBonus",
  200,
  1,
  1000,
  "history heuristic: bonus for the best move, for each ply of depth",
);

/** Each side has a 16-bit history score for each move. */
const SIDE_BYTES = 256 * 2;
export const HISTORY_BYTES = 2 * SIDE_BYTES;
const HISTORY_LIMIT = 1 << 13;

let historyTable = memory.data(HISTORY_BYTES, 64);

export function placeHistory(address: usize): void {
  historyTable = address;
}

/** The index is the destination and two bits of the origin, which is unique for moves of men. */
function historyOf(turn: i32, ends: i32): usize {
  return historyTable + usize(turn * SIDE_BYTES + ((ends & 255) << 1));
}

export function clearHistory(): void {
  memory.fill(historyTable, 0, HISTORY_BYTES);
}

/** A higher key is tried earlier. Keys are never 0, and their low bits hold the move's index. */
function sortKey(merit: i32, index: i32): i32 {
  return (merit + 2 * HISTORY_LIMIT) * MAX_MOVES + index;
}

export function indexIn(key: i32): i32 {
  return key & (MAX_MOVES - 1);
}

const HASH_MOVE_MERIT = 4 * HISTORY_LIMIT;
export const BEFORE_ALL = i32.MAX_VALUE;
/** Marks a pruned move. As an unsigned number its key exceeds all others, so `nextKey` skips it. */
const DROPPED = i32.MIN_VALUE;

/** Sort keys are compared in groups of sixteen. Most positions need only one group. */
const GROUP_BYTES: usize = 64;

/** The sort keys follow their move list in memory, padded with zeros to a multiple of sixteen. */
function keysOf(list: MoveList, length: i32): usize {
  return changetype<usize>(list.after(length));
}

/** Returns where the next ply's move list can start, after this list's sort keys. */
export function afterKeys(list: MoveList, length: i32): MoveList {
  return list.after(length + (length >> 2) + 5);
}

export function rankMoves(list: MoveList, length: i32, turn: i32, hashMove: i32): void {
  const keys = keysOf(list, length);
  const end = keys + usize(length << 2);
  v128.store(end, i32x4.splat(0), 0);
  v128.store(end, i32x4.splat(0), 16);
  v128.store(end, i32x4.splat(0), 32);
  v128.store(end, i32x4.splat(0), 48);
  for (let index = 0; index < length; index++) {
    const merit = i32(load<i16>(historyOf(turn, list.at(index).ends)));
    store<i32>(keys + usize(index << 2), sortKey(merit, index));
  }
  if (hashMove < length)
    store<i32>(keys + usize(hashMove << 2), sortKey(HASH_MOVE_MERIT, hashMove));
}

/** If `dropped` is true, marks the move so that it is never searched. This uses no branch. */
export function dropMove(list: MoveList, length: i32, index: i32, dropped: bool): void {
  const address = keysOf(list, length) + usize(index << 2);
  store<i32>(address, load<i32>(address) | select<i32>(DROPPED, 0, dropped));
}

function leastLane(lanes: v128): i32 {
  const halves = i32x4.min_u(lanes, i32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return i32x4.extract_lane(i32x4.min_u(halves, i32x4.shuffle(halves, halves, 1, 0, 3, 2)), 0);
}

/**
 * Returns the highest sort key below `last`, or 0 if there is none. Most nodes need only one move,
 * so the keys are not sorted. The wanted key has the smallest unsigned `last - 1 - key`, because
 * the subtraction overflows for higher keys.
 */
export function nextKey(list: MoveList, length: i32, last: i32): i32 {
  const limit = i32x4.splat(last - 1);
  let least = limit;
  let group = keysOf(list, length);
  const end = group + usize(length << 2);
  do {
    const first = i32x4.min_u(
      i32x4.sub(limit, v128.load(group, 0)),
      i32x4.sub(limit, v128.load(group, 16)),
    );
    const second = i32x4.min_u(
      i32x4.sub(limit, v128.load(group, 32)),
      i32x4.sub(limit, v128.load(group, 48)),
    );
    least = i32x4.min_u(least, i32x4.min_u(first, second));
    group += GROUP_BYTES;
  } while (group < end);
  return last - 1 - leastLane(least);
}

/** History gravity: the bonus shrinks as the score nears its limit, so old results lose weight. */
function addBonus(history: usize, bonus: i32): void {
  const value = i32(load<i16>(history));
  store<i16>(history, value + bonus - (value * abs(bonus)) / HISTORY_LIMIT);
}

/**
 * Raises the best move's history score, and lowers the scores of the other moves that were reached.
 * Those are the moves with a sort key of at least `last`.
 */
export function updateHistory(
  list: MoveList,
  length: i32,
  turn: i32,
  best: i32,
  last: i32,
  depth: i32,
): void {
  const bonus = min(depth * BONUS.value, 2048);
  const keys = keysOf(list, length);
  for (let index = 0; index < length; index++) {
    if ((load<i32>(keys + usize(index << 2)) & ~DROPPED) < last) continue;
    addBonus(historyOf(turn, list.at(index).ends), index === best ? bonus : -bonus);
  }
}
