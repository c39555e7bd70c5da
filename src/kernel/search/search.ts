// Principal variation search (PVS), fail-soft. Scores are for the side to move. They are invalid
// once `aborted` is set.

import { generateCaptures } from "../board/captures";
import { hashKey } from "../board/hash-key";
import { MAX_PLY, MoveList } from "../board/move";
import {
  endedByCrowning,
  generateQuietMoves,
  hasChoiceOfSteps,
  hasQuietMove,
} from "../board/moves";
import { play } from "../board/play";
import { Position } from "../board/position";
import { isInTablebase } from "../endgame/tablebase";
import { evaluate } from "../eval/evaluate";
import { aborted, enterNode } from "./budget";
import {
  dropFutileMoves,
  firstFutileMove,
  isFutile,
  isFutileByEvaluation,
  isRazored,
  isSharp,
  allowsRazoring,
  NEVER_FUTILE,
} from "./futility";
import { pruningMargin } from "./margins";
import { afterKeys, BEFORE_ALL, indexIn, nextKey, rankMoves, updateHistory } from "./ordering";
import {
  EXTEND_CAPTURES,
  EXTEND_FORCED,
  FUTILITY_DEPTH,
  IIR_DEPTH,
  LMR_BEHIND,
  LMR_SHARP,
  LMR_WORSE,
  MOVE_FUTILITY_MARGIN,
  PROBCUT_DEPTH,
  PROBCUT_LEAD,
  PROBCUT_LOW_MARGIN,
  PROBCUT_MARGIN,
  PROBCUT_SHARE,
  REVERSE_FUTILITY_DEPTH,
  REVERSE_FUTILITY_MARGIN,
  THREATS,
} from "./parameters";
import { clearPv, updatePv } from "./principal-variation";
import { isDrawn, isThreatened, quiesce, TABLEBASE, tablebaseScore } from "./quiescence";
import { lateMoveReduction, SHARP } from "./reductions";
import { isDecisive, scoreWithoutMove, UNBOUNDED, WIN } from "./score";
import {
  boundsOf,
  depthOf,
  Entry,
  holds,
  LOWER_BOUND,
  makeEntry,
  moveOf,
  NO_MOVE,
  scoreOf,
  shallowMove,
  slotFor,
  UPPER_BOUND,
} from "./transposition-table";

/**
 * ProbCut: if a shallow search beats beta by a margin, the full search nearly always beats beta.
 * ProbCut replaces null-move pruning, which is unsound in draughts because zugzwang is common.
 * Returns `-UNBOUNDED` if there is no cutoff.
 */
function probCut(position: Position, list: MoveList, beta: i32, depth: i32, ply: i32): i32 {
  const margin = pruningMargin(PROBCUT_MARGIN.value, depth, position, beta);
  const probBeta = beta + margin;
  if (isDecisive(beta) || isDecisive(probBeta)) return -UNBOUNDED;

  const shallow = (depth * PROBCUT_SHARE.value) / 100;
  const score = search(position, list, probBeta - 1, probBeta, shallow, ply);
  if (score < probBeta) return -UNBOUNDED;
  return isDecisive(score) ? score : score - margin;
}

const LOW_PROBCUT_DEPTH = 5;

/** The mirror image of `probCut`, for a node that is far below alpha. Returns `UNBOUNDED` for no cutoff. */
function lowProbCut(
  position: Position,
  list: MoveList,
  alpha: i32,
  deficit: i32,
  depth: i32,
  ply: i32,
): i32 {
  const margin = pruningMargin(PROBCUT_LOW_MARGIN.value, depth, position, alpha);
  const probAlpha = alpha - margin;
  if (deficit < margin || isDecisive(probAlpha)) return UNBOUNDED;

  const score = search(position, list, probAlpha, probAlpha + 1, depth / 2, ply);
  if (score > probAlpha) return UNBOUNDED;
  return isDecisive(score) ? score : score + margin;
}

/** Whether any technique uses the static evaluation of a node at this depth. */
function needsStaticEval(depth: i32): bool {
  const nearHorizon = depth <= max(REVERSE_FUTILITY_DEPTH.value, FUTILITY_DEPTH.value);
  return nearHorizon || LMR_BEHIND.on || PROBCUT_LEAD.on || PROBCUT_LOW_MARGIN.on;
}

/** Returns how far the static evaluation after a move is below alpha, or else `SHARP`. */
function shortfallOf(next: Position, alpha: i32): i32 {
  const isUsed = LMR_WORSE.on || LMR_SHARP.on || MOVE_FUTILITY_MARGIN.on;
  if (!isUsed || isDecisive(alpha)) return 0;
  // A move that ends the game cannot be evaluated, and must not be pruned.
  if (isSharp(next) || !hasQuietMove(next) || endedByCrowning(next) || isDrawn(next)) return SHARP;
  return alpha + evaluate(next);
}

/**
 * Searches a move other than the first. It uses a null window, and searches again with the full
 * depth and window only if the move beats `alpha`.
 */
export function searchLaterMove(
  next: Position,
  list: MoveList,
  alpha: i32,
  beta: i32,
  depth: i32,
  reduction: i32,
  ply: i32,
): i32 {
  let score = -search(next, list, -alpha - 1, -alpha, depth - reduction, ply);
  if (score > alpha && reduction > 0) score = -search(next, list, -alpha - 1, -alpha, depth, ply);
  if (score > alpha && score < beta) score = -search(next, list, -beta, -alpha, depth, ply);
  return score;
}

export function search(
  position: Position,
  list: MoveList,
  alpha: i32,
  beta: i32,
  depth: i32,
  ply: i32,
): i32 {
  if (depth <= 0 || ply >= MAX_PLY - 1)
    return quiesce(position, list, alpha, beta, ply, THREATS.on);
  return searchNode(position, list, alpha, beta, depth, ply);
}

function searchNode(
  position: Position,
  list: MoveList,
  alpha: i32,
  beta: i32,
  depth: i32,
  ply: i32,
): i32 {
  if (aborted || !enterNode()) return 0;
  if (isDrawn(position)) return 0;
  if (isInTablebase(position, TABLEBASE.value)) return tablebaseScore(position, ply);
  // Mate distance pruning: no win from here can be quicker than one already found.
  if (alpha >= WIN - ply) return alpha;

  const pvNode = beta - alpha > 1;
  if (endedByCrowning(position)) return scoreWithoutMove(ply);
  let length = generateCaptures(position, list);
  const quiet = length === 0;
  // Most nodes are pruned before any move is tried, so generating quiet moves is postponed.
  if (quiet && !hasChoiceOfSteps(position)) {
    length = generateQuietMoves(position, list);
    if (length === 0) return scoreWithoutMove(ply);
  }
  // One-reply extension: a forced move adds no branches, so it costs no depth.
  if (length === 1 && EXTEND_FORCED.on) {
    if (pvNode) clearPv(ply + 1);
    const score = -search(play(position, list.at(0)), list.after(1), -beta, -alpha, depth, ply + 1);
    if (pvNode) updatePv(ply, list.at(0));
    return score;
  }

  // The transposition table gives a cutoff if its entry is deep enough, or else a move to try.
  const key = hashKey(position);
  const slot = slotFor(key, depth);
  const entry = load<Entry>(slot);
  let bestIndex = NO_MOVE;
  if (holds(entry, key)) {
    bestIndex = moveOf(entry);
    const score = scoreOf(entry, ply);
    const cutsOff = (boundsOf(entry) & (score >= beta ? LOWER_BOUND : UPPER_BOUND)) !== 0;
    if (cutsOff && !pvNode && depthOf(entry) >= depth) return score;
  }

  let futileFrom = NEVER_FUTILE;
  let deficit = 0;
  let mayProbCut = !pvNode;
  const mayPrune = quiet && !pvNode && !isDecisive(beta);
  const mayRazor = mayPrune && allowsRazoring(position, depth);
  const trustsEval = mayPrune && needsStaticEval(depth) && !isThreatened(position);
  const staticEval = mayRazor || trustsEval ? evaluate(position) : 0;
  if (mayRazor && isRazored(alpha - staticEval, depth)) return staticEval;
  if (trustsEval) {
    // Reverse futility pruning: without a capture, a large lead is seldom lost in a few plies.
    const atLeast =
      staticEval - pruningMargin(REVERSE_FUTILITY_MARGIN.value, depth, position, beta);
    if (depth <= REVERSE_FUTILITY_DEPTH.value && atLeast >= beta) return atLeast;
    futileFrom = firstFutileMove(position, alpha - staticEval, depth, beta);
    deficit = max(0, alpha - staticEval);
    mayProbCut = !PROBCUT_LEAD.on || staticEval >= beta + PROBCUT_LEAD.value;
  }

  if (mayProbCut && depth >= PROBCUT_DEPTH.value) {
    const score = probCut(position, list.after(length), beta, depth, ply);
    if (aborted || score !== -UNBOUNDED) return score;
    // The shallow search may have stored a best move, as in internal iterative deepening.
    const shallow = load<Entry>(slot);
    if (bestIndex === NO_MOVE && holds(shallow, key)) bestIndex = moveOf(shallow);
  }
  if (deficit > 0 && depth >= LOW_PROBCUT_DEPTH && PROBCUT_LOW_MARGIN.on) {
    const score = lowProbCut(position, list.after(length), alpha, deficit, depth, ply);
    if (aborted || score !== UNBOUNDED) return score;
  }
  if (bestIndex === NO_MOVE) bestIndex = shallowMove(key, depth);

  // Internal iterative reduction (IIR): a node without a hash move is new, and seldom important.
  if (bestIndex === NO_MOVE && depth >= IIR_DEPTH.value) depth--;

  if (length === 0) length = generateQuietMoves(position, list);
  const rest = afterKeys(list, length);
  const firstDepth = !quiet && EXTEND_CAPTURES.on ? depth : depth - 1;
  // If every move may be skipped, the static evaluation stands for them.
  let best = futileFrom === 0 ? staticEval : -UNBOUNDED;
  let sortKey = BEFORE_ALL;
  rankMoves(list, length, position.turn, bestIndex);
  for (let tried = 0; best < beta; tried++) {
    if (tried === futileFrom && !isDecisive(best)) dropFutileMoves(position, list, length);
    const following = nextKey(list, length, sortKey);
    if (following === 0) break;
    sortKey = following;
    const index = indexIn(sortKey);
    const next = play(position, list.at(index));
    if (tried >= futileFrom && !isDecisive(best) && isFutile(position, next)) continue;
    const floor = max(alpha, best);
    let reduction = 0;
    if (quiet && tried > 0 && depth > 1) {
      const shortfall = shortfallOf(next, floor);
      if (!isDecisive(best) && isFutileByEvaluation(shortfall, depth)) {
        best = max(best, floor - shortfall);
        continue;
      }
      reduction = lateMoveReduction(tried, depth, pvNode, deficit, shortfall);
    }
    if (pvNode) clearPv(ply + 1);
    const score =
      tried === 0
        ? -search(next, rest, -beta, -floor, firstDepth, ply + 1)
        : searchLaterMove(next, rest, floor, beta, depth - 1, reduction, ply + 1);
    if (aborted) return 0;

    best = max(best, score);
    if (score > floor) {
      bestIndex = index;
      if (pvNode) updatePv(ply, list.at(index));
    }
  }

  if (best > alpha && quiet) updateHistory(list, length, position.turn, bestIndex, sortKey, depth);
  const bounds = (best > alpha ? LOWER_BOUND : 0) | (best < beta ? UPPER_BOUND : 0);
  store<Entry>(slot, makeEntry(key, depth, best, bounds, bestIndex, ply));
  return best;
}
