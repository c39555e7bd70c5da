// Principal variation search (PVS), fail-soft. Scores are for the side to move. They are invalid
// once `aborted` is set.

import { generateCaptures } from "../board/captures";
import { hashKey } from "../board/hash-key";
import { MAX_PLY, MoveList } from "../board/move";
import { endedByCrowning, generateQuietMoves, hasChoiceOfSteps } from "../board/moves";
import { play } from "../board/play";
import { Position } from "../board/position";
import { isInTablebase } from "../endgame/tablebase";
import { evaluate } from "../eval/evaluate";
import { aborted, enterNode } from "./budget";
import { dropFutileMoves, isFutile } from "./futility";
import { afterKeys, BEFORE_ALL, indexIn, nextKey, rankMoves, updateHistory } from "./ordering";
import {
  EXTEND_FORCED,
  FUTILITY_DEPTH,
  FUTILITY_MARGIN,
  IIR_DEPTH,
  LMR_AFTER,
  LMR_DEPTH,
  LMR_GROWTH,
  LMR_TWICE_AFTER,
  PROBCUT_DEPTH,
  PROBCUT_MARGIN,
  PROBCUT_SHARE,
  REVERSE_FUTILITY_DEPTH,
  REVERSE_FUTILITY_MARGIN,
  THREATS,
} from "./parameters";
import { clearPv, updatePv } from "./principal-variation";
import { isDrawn, isThreatened, quiesce, TABLEBASE, tablebaseScore } from "./quiescence";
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
  slotFor,
  UPPER_BOUND,
} from "./transposition-table";

/**
 * ProbCut: if a shallow search beats beta by a margin, the full search nearly always beats beta.
 * ProbCut replaces null-move pruning, which is unsound in draughts because zugzwang is common.
 * Returns `-UNBOUNDED` if there is no cutoff.
 */
function probCut(position: Position, list: MoveList, beta: i32, depth: i32, ply: i32): i32 {
  const margin = PROBCUT_MARGIN.value * depth;
  const probBeta = beta + margin;
  if (isDecisive(beta) || isDecisive(probBeta)) return -UNBOUNDED;

  const shallow = (depth * PROBCUT_SHARE.value) / 100;
  const score = search(position, list, probBeta - 1, probBeta, shallow, ply);
  if (score < probBeta) return -UNBOUNDED;
  return isDecisive(score) ? score : score - margin;
}

/** Approximates 16 times log2, from a float's exponent and the top bits of its mantissa. */
function log2Sixteenths(value: i32): i32 {
  return (reinterpret<i32>(f32(value)) >> 19) - 127 * 16;
}

/** Late move reductions (LMR): a late quiet move is seldom best, so it first gets less depth. */
function lateMoveReduction(tried: i32, depth: i32, pvNode: bool): i32 {
  if (depth < LMR_DEPTH.value || tried < LMR_AFTER.value) return 0;
  const least = !pvNode && tried >= LMR_TWICE_AFTER.value ? 2 : 1;
  const grown = (LMR_GROWTH.value * log2Sixteenths(depth) * log2Sixteenths(tried + 1)) / 25600;
  return max(least, min(grown, depth - 2));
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

  let futile = false;
  const nearHorizon = depth <= max(REVERSE_FUTILITY_DEPTH.value, FUTILITY_DEPTH.value);
  if (nearHorizon && quiet && !pvNode && !isDecisive(beta) && !isThreatened(position)) {
    const staticEval = evaluate(position);
    // Reverse futility pruning: without a capture, a large lead is seldom lost in a few plies.
    const atLeast = staticEval - REVERSE_FUTILITY_MARGIN.value * depth;
    if (depth <= REVERSE_FUTILITY_DEPTH.value && atLeast >= beta) return atLeast;
    // Futility pruning: far below alpha at low depth, quiet moves after the first may be skipped.
    futile = depth <= FUTILITY_DEPTH.value && staticEval + FUTILITY_MARGIN.value * depth <= alpha;
  }

  if (!pvNode && depth >= PROBCUT_DEPTH.value) {
    const score = probCut(position, list.after(length), beta, depth, ply);
    if (aborted || score !== -UNBOUNDED) return score;
    // The shallow search may have stored a best move, as in internal iterative deepening.
    const shallow = load<Entry>(slot);
    if (bestIndex === NO_MOVE && holds(shallow, key)) bestIndex = moveOf(shallow);
  }

  // Internal iterative reduction (IIR): a node without a hash move is new, and seldom important.
  if (bestIndex === NO_MOVE && depth >= IIR_DEPTH.value) depth--;

  if (length === 0) length = generateQuietMoves(position, list);
  const rest = afterKeys(list, length);
  let best = -UNBOUNDED;
  let sortKey = BEFORE_ALL;
  rankMoves(list, length, position.turn, bestIndex);
  for (let tried = 0; best < beta; tried++) {
    if (tried === 1 && futile && !isDecisive(best)) dropFutileMoves(position, list, length);
    const following = nextKey(list, length, sortKey);
    if (following === 0) break;
    sortKey = following;
    const index = indexIn(sortKey);
    const next = play(position, list.at(index));
    if (tried > 0 && futile && !isDecisive(best) && isFutile(position, next)) continue;
    if (pvNode) clearPv(ply + 1);
    const floor = max(alpha, best);
    const reduction = quiet ? lateMoveReduction(tried, depth, pvNode) : 0;
    const score =
      tried === 0
        ? -search(next, rest, -beta, -floor, depth - 1, ply + 1)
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
