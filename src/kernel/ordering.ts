// Move ordering. Alpha-beta is only fast when the best move comes first, so the move from the hash
// table leads, and the others follow by how often they have refuted moves elsewhere in the tree.

import { MAX_MOVES, MAX_PLY, MoveList } from "./move";
import { integer } from "./option";

const CONTEXTS = integer("contexts", 0, 0, 2, "earlier moves that the ordering takes into account");

const BONUS = integer(
  "historyBonus",
  200,
  1,
  1000,
  "credit for the best move, for each ply of depth",
);

/** A table has a count for each move. The first holds them all; the others follow one move each. */
const TABLE_BYTES = 256 * 2;
const TABLES = 1 + 2 * 64;
const HISTORY_BYTES = 2 * TABLES * TABLE_BYTES;
const HISTORY = memory.data(HISTORY_BYTES, 64);
const HISTORY_LIMIT = 1 << 13;

/** The square on which the move at each ply of the path ended, from two plies before the root. */
const PATH = memory.data(MAX_PLY + 2);

const FIRST = 4 * HISTORY_LIMIT;
const TRIED = i32.MIN_VALUE;

export function notePlayed(ply: i32, to: i32): void {
  store<u8>(ply, to, PATH + 2);
}

function tableOf(turn: i32, index: i32): usize {
  return HISTORY + usize((turn * TABLES + index) * TABLE_BYTES);
}

function replyTable(turn: i32, ply: i32): usize {
  return tableOf(turn, 1 + i32(load<u8>(ply, PATH + 1)));
}

function followUpTable(turn: i32, ply: i32): usize {
  return tableOf(turn, 65 + i32(load<u8>(ply, PATH)));
}

/** The end square and two bits of the start square, which tell a man's two moves there apart. */
function slotOf(ends: i32): usize {
  return usize((ends & 255) << 1);
}

export function clearHistory(): void {
  memory.fill(HISTORY, 0, HISTORY_BYTES);
}

/** A key carries its move's index, which breaks ties and spares `pickMove` a branch. */
function sortKey(merit: i32, index: i32): i32 {
  return merit * MAX_MOVES + index;
}

export function rankMoves(list: MoveList, length: i32, turn: i32, ply: i32, hashMove: i32): void {
  const overall = tableOf(turn, 0);
  const replies = replyTable(turn, ply);
  const followUps = followUpTable(turn, ply);
  for (let index = 0; index < length; index++) {
    const move = list.at(index);
    const slot = slotOf(move.ends);
    const merit =
      i32(load<i16>(overall + slot)) +
      i32(load<i16>(replies + slot)) +
      i32(load<i16>(followUps + slot));
    move.order = sortKey(merit, index);
  }
  if (hashMove < length) list.at(hashMove).order = sortKey(FIRST, hashMove);
}

/** The index of the best move not yet tried. Most nodes need only one, so nothing is sorted. */
export function pickMove(list: MoveList, length: i32): i32 {
  let best = TRIED;
  for (let index = 0; index < length; index++) best = max(best, list.at(index).order);
  const picked = best & (MAX_MOVES - 1);
  list.at(picked).order = TRIED;
  return picked;
}

/** Moves a count towards a limit by a share of the distance, so that old results fade. */
function nudge(history: usize, bonus: i32): void {
  const value = i32(load<i16>(history));
  store<i16>(history, value + bonus - (value * abs(bonus)) / HISTORY_LIMIT);
}

/** Credits the move that proved best, at the cost of the others that were tried. */
export function learn(
  list: MoveList,
  length: i32,
  turn: i32,
  ply: i32,
  best: i32,
  depth: i32,
): void {
  const bonus = min(depth * BONUS.value, 2048);
  for (let index = 0; index < length; index++) {
    const move = list.at(index);
    if (move.order !== TRIED) continue;
    const slot = slotOf(move.ends);
    const change = index === best ? bonus : -bonus;
    nudge(tableOf(turn, 0) + slot, change);
    if (CONTEXTS.value > 0) nudge(replyTable(turn, ply) + slot, change);
    if (CONTEXTS.value > 1) nudge(followUpTable(turn, ply) + slot, change);
  }
}
