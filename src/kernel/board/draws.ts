// The draw rules, shared by the referee and the search.

import { count } from "./bitboard";
import { Outcome } from "./outcome";
import { Position } from "./position";
import { EndingLimits, rules } from "./variant";

export const NO_ENDING_LIMIT: i32 = 1 << 30;

const FAR = 20;

/**
 * The maximum number of plies to look back for a repetition. This limit matters only in variants
 * without the 25-move rule.
 */
export const REPETITION_REACH = 1024;

/** Starts a countdown to a draw, unless an existing countdown would end sooner. */
function limitEnding(position: Position, plies: i32, outcome: Outcome): void {
  if (plies >= position.endingPlies) return;
  position.endingPlies = plies;
  position.endingOutcome = outcome;
}

/**
 * Starts the countdown to a draw if the position is an endgame with a move limit, such as the 5- or
 * 16-move rule. Call this whenever the material changes.
 */
export function noteMaterial(position: Position): void {
  const own = position.own;
  const enemy = position.enemy;
  const pieces = count(own | enemy);
  if (pieces > 4 || (own & position.kings) === 0 || (enemy & position.kings) === 0) return;
  if (count(own) > 1 && count(enemy) > 1) return;

  if (rules.endingLimits === EndingLimits.International) {
    if (pieces === 4) limitEnding(position, 32, Outcome.SixteenMoves);
    else limitEnding(position, 10, Outcome.FiveMoves);
  } else if (rules.endingLimits === EndingLimits.Frisian && count(position.kings) === pieces) {
    if (pieces === 3) limitEnding(position, 14, Outcome.SevenMoves);
    else if (pieces === 2) limitEnding(position, 4, Outcome.TwoMoves);
  }
}

/** The plies left before a move limit draws the game, capped at `FAR`. */
export function pliesToDraw(position: Position): i32 {
  return min(FAR, min(position.endingPlies, rules.kingPliesLimit - position.kingPlies));
}

function occurredBefore(position: Position, times: i32): bool {
  // No position before a man move or a capture can recur, and repeating a position takes at least
  // four plies.
  const reach = min(position.kingPlies, REPETITION_REACH);
  for (let plies = 4; plies <= reach; plies += 2) {
    const earlier = position.back(plies);
    const same =
      earlier.own === position.own &&
      earlier.enemy === position.enemy &&
      earlier.ownRun === position.ownRun &&
      earlier.enemyRun === position.enemyRun;
    if (same && --times === 0) return true;
  }
  return false;
}

/**
 * Returns the draw rule that applies, or `Open`. A position is drawn when it has appeared
 * `occurrences` times. A win has priority, so the caller must also check for a legal move.
 */
export function drawByRule(position: Position, occurrences: i32): Outcome {
  if (position.kingPlies >= 4) {
    if (occurredBefore(position, occurrences - 1)) return Outcome.Repetition;
    if (position.kingPlies >= rules.kingPliesLimit) return Outcome.KingMoves;
  }
  return position.endingPlies <= 0 ? position.endingOutcome : Outcome.Open;
}
