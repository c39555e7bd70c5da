// Move ordering. Alpha-beta is only fast when the best move comes first, so the transposition
// table's move leads. The others follow by the history heuristic: how often each has been best.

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

/** A move is indexed by its destination and two bits of its origin, which is enough to tell men's moves apart. */
function historyOf(turn: i32, ends: i32): usize {
  return historyTable + usize(turn * SIDE_BYTES + ((ends & 255) << 1));
}

export function clearHistory(): void {
  memory.fill(historyTable, 0, HISTORY_BYTES);
}

/** A higher key is tried earlier, and no key is 0. The low bits are the move's index, so all keys differ. */
function sortKey(merit: i32, index: i32): i32 {
  return (merit + 2 * HISTORY_LIMIT) * MAX_MOVES + index;
}

export function indexIn(key: i32): i32 {
  return key & (MAX_MOVES - 1);
}

const HASH_MOVE_MERIT = 4 * HISTORY_LIMIT;
export const BEFORE_ALL = i32.MAX_VALUE;
/** This bit makes a key larger than all others when unsigned, so `nextKey` never picks it. */
const DROPPED = i32.MIN_VALUE;

/** Sort keys are compared sixteen at a time, which is all of them in most positions. */
const GROUP_BYTES: usize = 64;

/** The sort keys are stored on the move stack after their list, padded with zeros to a whole group. */
function keysOf(list: MoveList, length: i32): usize {
  return changetype<usize>(list.after(length));
}

/** Where the next ply's list may start, clear of the sort keys. */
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

/** Takes a move out of the order if `dropped`, without a branch. */
export function dropMove(list: MoveList, length: i32, index: i32, dropped: bool): void {
  const address = keysOf(list, length) + usize(index << 2);
  store<i32>(address, load<i32>(address) | select<i32>(DROPPED, 0, dropped));
}

function leastLane(lanes: v128): i32 {
  const halves = i32x4.min_u(lanes, i32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return i32x4.extract_lane(i32x4.min_u(halves, i32x4.shuffle(halves, halves, 1, 0, 3, 2)), 0);
}

/**
 * The highest sort key below `last`, or 0 if there is none. Most nodes need only one move, so
 * nothing is sorted. The key nearest below has the least unsigned distance, because the distance
 * to a higher one wraps round.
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

/** History gravity: a score moves towards its limit by a share of the distance, so old results fade. */
function addBonus(history: usize, bonus: i32): void {
  const value = i32(load<i16>(history));
  store<i16>(history, value + bonus - (value * abs(bonus)) / HISTORY_LIMIT);
}

/** Gives the best move a bonus, and a malus to the others that were ordered no later than `last`. */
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
