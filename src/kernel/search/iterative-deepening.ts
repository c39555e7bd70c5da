// Iterative deepening: searches to depth 1, 2, 3 and so on, until a limit is reached.

import { current } from "../board/game";
import { moveStack } from "../board/move";
import { generateMoves } from "../board/moves";
import { play } from "../board/play";
import { depthCompleted } from "../host";
import { integer } from "../option";
import { randomBelow } from "../random";
import {
  aborted,
  enforceBudget,
  expectedNodes,
  hasTimeForAnotherDepth,
  nodesSearched,
  USUAL_EFFORT,
} from "./budget";
import { THREADS } from "./parameters";
import { allLinesEndWithin, clearLines, isMultiPv, searchLines } from "./multi-pv";
import { clearPv, updatePv } from "./principal-variation";
import { rootReduction } from "./reductions";
import { isDecisive, UNBOUNDED, WIN } from "./score";
import { search, searchLaterMove } from "./search";
import { growTranspositionTable, prepareTranspositionTable } from "./transposition-table";

const RANDOM_MOVES = integer("randomMoves", 0, 0, 100, "percentage of moves chosen at random");
const ASPIRATION = integer(
  "aspiration",
  20,
  0,
  1000,
  "aspiration window: first margin around the last score; 0: none",
);

const ASPIRATION_DEPTH = 4;

/**
 * The score and depth of the last search, whose PV is `pvAt(0)`. Depth 0 means no search. A search
 * for several lines sets only the depth here.
 */
export let rootScore = 0;
export let rootDepth = 0;

let bestMoveChanges: f64 = 0;
/** The nodes that the current depth has spent on the move that it searched first. */
let firstMoveNodes: f64 = 0;

/** A move that beats `alpha` becomes the best move at once, so a partial depth is not wasted. */
function searchRoot(length: i32, alpha: i32, beta: i32, depth: i32): i32 {
  const rest = moveStack.after(length);
  let best = -UNBOUNDED;
  for (let index = 0; index < length && best < beta; index++) {
    const next = play(current, moveStack.at(index));
    clearPv(1);
    const before = nodesSearched();
    const floor = max(alpha, best);
    const score =
      index === 0
        ? -search(next, rest, -beta, -floor, depth - 1, 1)
        : searchLaterMove(next, rest, floor, beta, depth - 1, rootReduction(index, depth), 1);
    if (aborted) break;

    if (index === 0) firstMoveNodes += nodesSearched() - before;
    best = max(best, score);
    if (score > floor) {
      rootScore = score;
      updatePv(0, moveStack.at(index));
      moveStack.promote(index, 0);
      if (index > 0) bestMoveChanges++;
    }
  }
  return best;
}

/** Aspiration windows: the score changes little between depths, so try a narrow window first. */
export function searchDepth(length: i32, depth: i32): void {
  const aspires = ASPIRATION.on && depth >= ASPIRATION_DEPTH && !isDecisive(rootScore);
  let margin = aspires ? ASPIRATION.value : 2 * UNBOUNDED;
  if (isMultiPv()) {
    searchLines(length, margin, depth);
    return;
  }

  let alpha = max(rootScore - margin, -UNBOUNDED);
  let beta = min(rootScore + margin, UNBOUNDED);
  while (true) {
    const score = searchRoot(length, alpha, beta, depth);
    if (aborted || (score > alpha && score < beta)) return;
    margin *= 2;
    if (score <= alpha) alpha = max(score - margin, -UNBOUNDED);
    else beta = min(score + margin, UNBOUNDED);
  }
}

function chooseUnsearched(index: i32): void {
  clearPv(1);
  updatePv(0, moveStack.at(index));
}

/**
 * A forced move is played without a search, except in analysis, which needs its score. A request
 * for several lines is always searched.
 */
export function chooseMove(maxDepth: i32, analysing: bool): void {
  rootScore = 0;
  rootDepth = 0;
  clearPv(0);
  clearLines();
  const length = generateMoves(current, moveStack);
  if (length === 0) return;
  const forced = length === 1 && !analysing;
  if (!isMultiPv() && (forced || (RANDOM_MOVES.on && randomBelow(100) < RANDOM_MOVES.value))) {
    chooseUnsearched(randomBelow(length));
    return;
  }

  // The tree roughly doubles with each ply.
  prepareTranspositionTable(
    min(expectedNodes() * THREADS.value, f64(u64(8) << u64(min(maxDepth, 32)))),
  );
  bestMoveChanges = 0;
  for (let depth = 1; ; depth++) {
    bestMoveChanges /= 2;
    firstMoveNodes = 0;
    const before = nodesSearched();
    searchDepth(length, depth);
    if (aborted) return;
    rootDepth = depth;
    depthCompleted();
    if (depth === 1) enforceBudget();
    const endInSight = isMultiPv() ? allLinesEndWithin(depth) : WIN - abs(rootScore) <= depth;
    if (endInSight || depth === maxDepth) return;
    // A search for several lines does not count the nodes of its first move.
    const effort = isMultiPv() ? USUAL_EFFORT : firstMoveNodes / (nodesSearched() - before);
    if (!hasTimeForAnotherDepth(bestMoveChanges, effort)) return;
    growTranspositionTable(nodesSearched() * THREADS.value);
  }
}
