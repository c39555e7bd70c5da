// Multi-PV: finds the best few root moves, each with its exact score and its principal variation.
// The lines of a depth are published together when it is complete, so scores of different depths
// are never compared. A search for one line does not use this file's tables.

import { current } from "../board/game";
import { MAX_PLY, Move, MOVE_BYTES, MoveList, moveStack } from "../board/move";
import { play } from "../board/play";
import { aborted } from "./budget";
import { clearPv, pvAt, pvLength } from "./principal-variation";
import { isDecisive, UNBOUNDED, WIN } from "./score";
import { search, searchLaterMove } from "./search";

const MAX_LINES = 64;

/** In memory, the moves of a line follow these fields. */
@unmanaged
export class Line {
  score: i32;
  length: i32;

  @inline get moves(): MoveList {
    return changetype<MoveList>(changetype<usize>(this) + offsetof<Line>());
  }
}

const LINE_BYTES = i32(offsetof<Line>()) + MAX_PLY * i32(MOVE_BYTES);
const TABLE_BYTES = MAX_LINES * LINE_BYTES;
export const MULTI_PV_BYTES = 2 * TABLE_BYTES;

/** The number of lines to find. It is in memory, so that the helper threads see it too. */
const WANTED = memory.data(4, 4);

// One table has the lines of the last complete depth, and the other those of the current depth.
let finished = memory.data(TABLE_BYTES, 8);
let working = memory.data(TABLE_BYTES, 8);
export let finishedCount = 0;

export function placeMultiPv(address: usize): void {
  finished = address;
  working = address + TABLE_BYTES;
}

export function setLineCount(count: i32): void {
  store<i32>(WANTED, min(count, MAX_LINES));
}

export function isMultiPv(): bool {
  return load<i32>(WANTED) > 1;
}

export function clearLines(): void {
  finishedCount = 0;
}

function lineIn(table: usize, rank: i32): Line {
  return changetype<Line>(table + usize(rank * LINE_BYTES));
}

export function finishedLine(rank: i32): Line {
  return lineIn(finished, rank);
}

/** Whether every line ends the game within `depth` plies, so a deeper search would add nothing. */
export function allLinesEndWithin(depth: i32): bool {
  for (let rank = 0; rank < finishedCount; rank++)
    if (WIN - abs(finishedLine(rank).score) > depth) return false;
  return true;
}

/** Widens an aspiration window around `guess` until the move's score is inside it, and so exact. */
function exactScore(move: Move, rest: MoveList, guess: i32, margin: i32, depth: i32): i32 {
  if (isDecisive(guess)) margin = 2 * UNBOUNDED;
  let alpha = max(guess - margin, -UNBOUNDED);
  let beta = min(guess + margin, UNBOUNDED);
  while (true) {
    clearPv(1);
    const score = -search(play(current, move), rest, -beta, -alpha, depth - 1, 1);
    if (aborted || (score > alpha && score < beta)) return score;
    margin *= 2;
    if (score <= alpha) alpha = max(score - margin, -UNBOUNDED);
    else beta = min(score + margin, UNBOUNDED);
  }
}

/**
 * Inserts the root move that was just searched into the sorted lines, and overwrites the line at
 * `last`. The root moves are kept in the same order as the lines.
 */
function insertLine(index: i32, score: i32, last: i32): void {
  let rank = last;
  while (rank > 0 && lineIn(working, rank - 1).score < score) rank--;
  const line = lineIn(working, rank);
  const address = changetype<usize>(line);
  memory.copy(address + LINE_BYTES, address, (last - rank) * LINE_BYTES);

  line.score = score;
  line.length = 1 + pvLength(1);
  line.moves.at(0).copy(moveStack.at(index));
  for (let ply = 1; ply < line.length; ply++) line.moves.at(ply).copy(pvAt(1).at(ply - 1));
  moveStack.promote(index, rank);
}

/**
 * Searches one depth. The best moves of the previous depth come first, and get exact scores. Each
 * other move needs an exact score only if it beats the worst line. `margin` is the first
 * margin of each aspiration window.
 */
export function searchLines(length: i32, margin: i32, depth: i32): void {
  const count = min(load<i32>(WANTED), length);
  const rest = moveStack.after(length);
  for (let index = 0; index < count; index++) {
    const guess = index < finishedCount ? finishedLine(index).score : 0;
    const score = exactScore(moveStack.at(index), rest, guess, margin, depth);
    if (aborted) return;
    insertLine(index, score, index);
  }
  for (let index = count; index < length; index++) {
    const worst = lineIn(working, count - 1).score;
    const next = play(current, moveStack.at(index));
    clearPv(1);
    const score = searchLaterMove(next, rest, worst, UNBOUNDED, depth - 1, 0, 1);
    if (aborted) return;
    if (score > worst) insertLine(index, score, count - 1);
  }

  const complete = working;
  working = finished;
  finished = complete;
  finishedCount = count;
}
