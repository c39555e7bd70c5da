// Finds which side fell behind in each phase of a game. Later phases do not affect the answer, so
// an engine that loses every endgame can still be equal in the middlegame.

import { MAX_PIECES, type Phase } from "../../game/phase.js";
import type { Variant } from "../../rules/variant.js";
import { MAN } from "../score-scale.js";
import type { GameTrace } from "./game-trace.js";

/** Who is ahead is judged from the mean of this many scores, usually one from each engine. */
const JUDGING_CHOICES = 2;

/** Binary search: returns the first index for which `fits` is true, or `end` if there is none. */
function firstFitting(end: number, fits: (index: number) => boolean): number {
  let low = 0;
  for (let high = end; low < high;) {
    const middle = (low + high) >> 1;
    if (fits(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * Returns 1 if White is at least a man ahead, -1 if Black is, and otherwise 0. The position is the
 * one before the unforced move with the index `due`.
 */
function standingAt(trace: GameTrace, due: number, variant: Variant): number {
  const from = Math.max(0, due - JUDGING_CHOICES);
  let lead = 0;
  let scores = 0;
  for (let choice = from; choice < Math.min(from + JUDGING_CHOICES, trace.choices); choice++) {
    const score = trace.advantage(choice);
    if (Number.isNaN(score)) continue;
    lead += trace.sideOf(choice) === 0 ? score : -score;
    scores++;
  }
  if (scores > 0) return Math.abs(lead) >= MAN * scores ? Math.sign(lead) : 0;
  if (variant === "losing") return 0;
  let ply = trace.plyOf(due);
  while (ply < trace.plies - 1 && trace.isCapture(ply)) ply++;
  return Math.sign(trace.materialLead("white", ply));
}

/**
 * For each phase, returns `sign` if Black fell behind in it, `-sign` if White did, and otherwise 0.
 * `result` (1, 0 or -1 for White) says who is ahead at the end of the last phase.
 */
export function setbacksIn(
  trace: GameTrace,
  variant: Variant,
  result: number,
  sign: number,
): Record<Phase, number> {
  const standing = (due: number): number =>
    due < trace.choices ? standingAt(trace, due, variant) : result;
  const startOf = (pieces: number): number =>
    firstFitting(trace.choices, (choice) => trace.pieces(trace.plyOf(choice)) <= pieces);
  const start = standing(0);
  const middlegame = standing(startOf(MAX_PIECES.middlegame));
  const ending = standing(startOf(MAX_PIECES.ending));
  const setback = (before: number, after: number): number =>
    after === before || after === 0 ? 0 : sign * after;
  return {
    opening: setback(start, middlegame),
    middlegame: setback(middlegame, ending),
    ending: setback(ending, result),
  };
}
