// Principal-variation search. Every function returns a score for the side to move, which means
// nothing once the budget has set `aborted`.

import { aborted, enterNode } from "./budget";
import { generateCaptures } from "./captures";
import { canCapture } from "./jumps";
import { drawByRule } from "./draws";
import { DRAWN, isListed, isWon, lookUpInGame } from "./endgame";
import { MOST_PIECES } from "./endgame-index";
import { evaluate } from "./evaluate";
import { MAX_PLY, MoveList } from "./move";
import { endedByCrowning, generateMoves, hasMove, hasQuietMove } from "./moves";
import { integer, toggle } from "./option";
import { learn, pickMove, rankMoves } from "./ordering";
import { Outcome } from "./outcome";
import { play } from "./play";
import { Position } from "./position";
import { isDecisive, scoreWithoutMove, UNBOUNDED, WIN } from "./score";
import { entryFor, keyOf, LOWER_BOUND, NO_MOVE, UPPER_BOUND } from "./table";
import { clearLine, extendLine } from "./variation";

const THREATS = toggle("threats", true, "at the horizon, answer a threat to capture");
const EXTEND_FORCED = toggle("extendForced", true, "a forced move costs no depth");
const REDUCE_DEPTH = integer("reduceDepth", 3, 2, 101, "least depth at which moves are reduced");
const REDUCE_AFTER = integer("reduceAfter", 2, 1, 100, "moves tried before any is reduced");
const REDUCE_TWICE_AFTER = integer(
  "reduceTwiceAfter",
  5,
  1,
  100,
  "moves tried before any is reduced by two plies",
);
const PRUNE_DEPTH = integer(
  "pruneDepth",
  3,
  2,
  101,
  "least depth at which a shallow search prunes",
);
const PRUNE_MARGIN = integer("pruneMargin", 10, 0, 500, "lead it must show, for each ply of depth");
const PRUNE_SHARE = integer("pruneShare", 40, 10, 90, "its depth, as a percentage of the full one");

const STATIC_DEPTH = integer(
  "staticDepth",
  2,
  0,
  10,
  "greatest depth at which the evaluation alone prunes",
);
const STATIC_MARGIN = integer(
  "staticMargin",
  20,
  0,
  500,
  "lead it must show, for each ply of depth",
);
const FUTILE_DEPTH = integer(
  "futileDepth",
  2,
  0,
  10,
  "greatest depth at which idle moves are skipped when behind",
);
const FUTILE_MARGIN = integer("futileMargin", 20, 0, 500, "how far behind, for each ply of depth");

const TABLEBASE = integer(
  "tablebase",
  0,
  0,
  MOST_PIECES,
  "most pieces of the endgame tables that it looks up",
);

function tableScore(position: Position, ply: i32): i32 {
  const entry = lookUpInGame(position);
  if (entry === DRAWN) return 0;
  const score = WIN - ply - (entry - 1);
  return isWon(entry) ? score : -score;
}

function isThreatened(position: Position): bool {
  return canCapture(position.enemy, position.own, position.kings, position.empty);
}

/** A move that crowns nothing, offers nothing and threatens nothing cannot change the score much. */
function isIdle(position: Position, next: Position): bool {
  const offers = canCapture(next.own, next.enemy, next.kings, next.empty);
  return next.kings === position.kings && !offers && !isThreatened(next);
}

/** A position that can be repeated once can be repeated again, so the search calls it a draw. */
function isDrawn(position: Position): bool {
  return drawByRule(position, 2) !== Outcome.Open && hasMove(position);
}

/**
 * Plays out the captures at the horizon. They are compulsory, so there is no standing pat on them.
 * A position in which the opponent threatens to capture is not quiet either: at the horizon
 * itself, where the search is `wary`, the side to move must show an answer.
 */
function quiesce(
  position: Position,
  list: MoveList,
  alpha: i32,
  beta: i32,
  ply: i32,
  wary: bool,
): i32 {
  if (!enterNode()) return 0;
  clearLine(ply);
  if (endedByCrowning(position)) return scoreWithoutMove(ply);
  if (isDrawn(position)) return 0;
  if (isListed(position, TABLEBASE.value)) return tableScore(position, ply);
  if (ply >= MAX_PLY - 1) return 0;

  let length = generateCaptures(position, list);
  if (length === 0) {
    if (!hasQuietMove(position)) return scoreWithoutMove(ply);
    const standing = evaluate(position);
    // Meeting a threat seldom improves a position, so one that is already too bad needs no answer.
    if (standing <= alpha || !wary || !isThreatened(position)) return standing;
    length = generateMoves(position, list);
  }

  const rest = list.after(length);
  let best = -UNBOUNDED;
  for (let index = 0; index < length && best < beta; index++) {
    const next = play(position, list.at(index));
    best = max(best, -quiesce(next, rest, -beta, -max(alpha, best), ply + 1, false));
    if (aborted) return 0;
  }
  return best;
}

/**
 * Draughts is full of zugzwang, so passing proves nothing. But a lead that a shallow search finds,
 * with a margin for the depth left out, nearly always holds. Returns `-UNBOUNDED` if there is none.
 */
function shallowCutoff(position: Position, list: MoveList, beta: i32, depth: i32, ply: i32): i32 {
  const margin = PRUNE_MARGIN.value * depth;
  const raised = beta + margin;
  if (isDecisive(beta) || isDecisive(raised)) return -UNBOUNDED;

  const shallow = (depth * PRUNE_SHARE.value) / 100;
  const score = search(position, list, raised - 1, raised, shallow, ply);
  if (score < raised) return -UNBOUNDED;
  return isDecisive(score) ? score : score - margin;
}

/** A quiet move that is ordered late is seldom best, so it is first searched less deeply. */
function reduction(tried: i32, depth: i32, principal: bool): i32 {
  if (depth < REDUCE_DEPTH.value || tried < REDUCE_AFTER.value) return 0;
  return !principal && tried >= REDUCE_TWICE_AFTER.value ? 2 : 1;
}

/**
 * Scores a move other than the first. A null window shows cheaply that it is no better than
 * `alpha`; only if that fails does it get the full depth and window.
 */
export function searchLaterMove(
  next: Position,
  list: MoveList,
  alpha: i32,
  beta: i32,
  depth: i32,
  reduced: i32,
  ply: i32,
): i32 {
  let score = -search(next, list, -alpha - 1, -alpha, depth - reduced, ply);
  if (score > alpha && reduced > 0) score = -search(next, list, -alpha - 1, -alpha, depth, ply);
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
  clearLine(ply);
  if (isDrawn(position)) return 0;
  if (isListed(position, TABLEBASE.value)) return tableScore(position, ply);
  // No win from here can be quicker than one already found.
  if (alpha >= WIN - ply) return alpha;

  const principal = beta - alpha > 1;
  const length = generateMoves(position, list);
  if (length === 0) return scoreWithoutMove(ply);
  const rest = list.after(length);
  if (length === 1 && EXTEND_FORCED.on) {
    const score = -search(play(position, list.at(0)), rest, -beta, -alpha, depth, ply + 1);
    if (principal) extendLine(ply, list.at(0));
    return score;
  }

  const key = keyOf(position);
  const entry = entryFor(key, depth);
  let bestIndex = NO_MOVE;
  if (entry.holds(key)) {
    bestIndex = entry.move;
    const score = entry.score(ply);
    const settles = (entry.bounds & (score >= beta ? LOWER_BOUND : UPPER_BOUND)) !== 0;
    if (settles && !principal && i32(entry.depth) >= depth) return score;
  }

  const quiet = list.at(0).captured === 0;
  // From this move on, the idle ones are skipped.
  let enough = length;
  const nearHorizon = depth <= max(STATIC_DEPTH.value, FUTILE_DEPTH.value);
  if (nearHorizon && quiet && !principal && !isDecisive(beta) && !isThreatened(position)) {
    // So near the horizon, a calm position is worth about what it looks.
    const standing = evaluate(position);
    const atLeast = standing - STATIC_MARGIN.value * depth;
    if (depth <= STATIC_DEPTH.value && atLeast >= beta) return atLeast;
    if (depth <= FUTILE_DEPTH.value && standing + FUTILE_MARGIN.value * depth <= alpha) enough = 1;
  }

  if (!principal && depth >= PRUNE_DEPTH.value) {
    const score = shallowCutoff(position, rest, beta, depth, ply);
    if (aborted || score !== -UNBOUNDED) return score;
    if (bestIndex === NO_MOVE && entry.holds(key)) bestIndex = entry.move;
  }

  let best = -UNBOUNDED;
  rankMoves(list, length, position.turn, bestIndex);
  for (let tried = 0; tried < length && best < beta; tried++) {
    const index = pickMove(list, length);
    const next = play(position, list.at(index));
    if (tried >= enough && !isDecisive(best) && isIdle(position, next)) continue;
    const floor = max(alpha, best);
    const reduced = quiet ? reduction(tried, depth, principal) : 0;
    const score =
      tried === 0
        ? -search(next, rest, -beta, -floor, depth - 1, ply + 1)
        : searchLaterMove(next, rest, floor, beta, depth - 1, reduced, ply + 1);
    if (aborted) return 0;

    best = max(best, score);
    if (score > floor) {
      bestIndex = index;
      if (principal) extendLine(ply, list.at(index));
    }
  }

  if (best > alpha && quiet) learn(list, length, position.turn, bestIndex, depth);
  const bounds = (best > alpha ? LOWER_BOUND : 0) | (best < beta ? UPPER_BOUND : 0);
  entry.write(key, depth, best, bounds, bestIndex, ply);
  return best;
}
