// Lazy SMP: helper threads search the same position as the main thread, only to fill the shared
// transposition table. Each thread is a kernel instance with its own global variables. All threads
// share one memory, so each helper also needs a workspace there for its private data.

import { copyGame, current, LINE_BYTES } from "../board/game";
import { MAX_PLY, MOVE_STACK_BYTES, moveStack, placeMoveStack } from "../board/move";
import { generateMoves } from "../board/moves";
import { Position } from "../board/position";
import { clearScoreCache, placeScoreCache, SCORE_CACHE_BYTES } from "../eval/network/cache";
import { INPUT_LIST_BYTES, placeInputList } from "../eval/network/inputs";
import { aborted, enforceBudget, openBudget } from "./budget";
import { searchDepth } from "./iterative-deepening";
import { clearLines, MULTI_PV_BYTES, placeMultiPv } from "./multi-pv";
import { HISTORY_BYTES, placeHistory } from "./ordering";
import { placePv, PV_BYTES } from "./principal-variation";

let line: usize = 0;

/** The main thread makes each helper's workspace, because only one thread may allocate. */
export function allocateWorkspace(): usize {
  return heap.alloc(
    MOVE_STACK_BYTES +
      HISTORY_BYTES +
      LINE_BYTES +
      INPUT_LIST_BYTES +
      MULTI_PV_BYTES +
      PV_BYTES +
      SCORE_CACHE_BYTES,
  );
}

export function becomeHelper(workspace: usize): void {
  placeScoreCache(workspace);
  const moves = workspace + SCORE_CACHE_BYTES;
  placeMoveStack(moves);
  placeHistory(moves + MOVE_STACK_BYTES);
  line = moves + MOVE_STACK_BYTES + HISTORY_BYTES;
  placeInputList(line + LINE_BYTES);
  placeMultiPv(line + LINE_BYTES + INPUT_LIST_BYTES);
  placePv(line + LINE_BYTES + INPUT_LIST_BYTES + MULTI_PV_BYTES);
}

export function rootPosition(): Position {
  return current;
}

/** Searches until a stop is requested. The main thread must already be searching `root`. */
export function help(root: Position): void {
  copyGame(root, line);
  // The main thread may have loaded another network since the last search.
  clearScoreCache();
  openBudget(Infinity, Infinity);
  enforceBudget();
  clearLines();
  const length = generateMoves(current, moveStack);
  for (let depth = 2; depth < MAX_PLY; depth++) {
    searchDepth(length, depth);
    if (aborted) return;
  }
}
