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
const HISTORY_BYTES = 2 * SIDE_BYTES;
const HISTORY = memory.data(HISTORY_BYTES, 64);
const HISTORY_LIMIT = 1 << 13;

const FIRST = 4 * HISTORY_LIMIT;
const TRIED = i32.MIN_VALUE;

/** A move is known by its end square and two bits of its start, which tell a man's moves apart. */
function historyOf(turn: i32, ends: i32): usize {
  return HISTORY + usize(turn * SIDE_BYTES + ((ends & 255) << 1));
}

export function clearHistory(): void {
  memory.fill(HISTORY, 0, HISTORY_BYTES);
}

/** A key carries its move's index, which breaks ties and spares `pickMove` a branch. */
function sortKey(merit: i32, index: i32): i32 {
  return merit * MAX_MOVES + index;
}

export function rankMoves(list: MoveList, length: i32, turn: i32, hashMove: i32): void {
  for (let index = 0; index < length; index++) {
    const move = list.at(index);
    const merit = i32(load<i16>(historyOf(turn, move.ends)));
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

/** History gravity: a score moves towards its limit by a share of the distance, so old results fade. */
function addBonus(history: usize, bonus: i32): void {
  const value = i32(load<i16>(history));
  store<i16>(history, value + bonus - (value * abs(bonus)) / HISTORY_LIMIT);
}

/** Gives the best move a bonus, and the others that were tried a malus. */
export function updateHistory(list: MoveList, length: i32, turn: i32, best: i32, depth: i32): void {
  const bonus = min(depth * BONUS.value, 2048);
  for (let index = 0; index < length; index++) {
    const move = list.at(index);
    if (move.order !== TRIED) continue;
    addBonus(historyOf(turn, move.ends), index === best ? bonus : -bonus);
  }
}
