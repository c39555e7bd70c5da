import { generateCaptures } from "../board/captures";
import { drawByRule } from "../board/draws";
import { canCapture } from "../board/jumps";
import { MAX_PLY, MoveList } from "../board/move";
import { endedByCrowning, generateMoves, hasMove, hasQuietMove } from "../board/moves";
import { Outcome } from "../board/outcome";
import { play } from "../board/play";
import { Position } from "../board/position";
import { DRAWN, isInTablebase, isWon, probeWithDrawRules } from "../endgame/tablebase";
import { MAX_PIECES } from "../endgame/tablebase-index";
import { evaluate } from "../eval/evaluate";
import { integer } from "../option";
import { aborted, enterNode } from "./budget";
import { scoreWithoutMove, UNBOUNDED, WIN } from "./score";

export const TABLEBASE = integer(
  "tablebase",
  0,
  0,
  MAX_PIECES,
  "maximum number of pieces at which the search probes the endgame tablebases",
);

export function tablebaseScore(position: Position, ply: i32): i32 {
  const entry = probeWithDrawRules(position);
  if (entry === DRAWN) return 0;
  const score = WIN - ply - (entry - 1);
  return isWon(entry) ? score : -score;
}

/** Whether the opponent could capture, if it were its turn. */
export function isThreatened(position: Position): bool {
  return canCapture(position.enemy, position.own, position.kings, position.empty);
}

/** The search treats the first repetition as a draw, because the players could repeat it again. */
export function isDrawn(position: Position): bool {
  return drawByRule(position, 2) !== Outcome.Open && hasMove(position);
}

/**
 * Quiescence search. Captures are compulsory, so a side that can capture may not stand pat. With
 * `answersThreats`, a side that is threatened with a capture may not stand pat either.
 * `answersThreats` applies only at the first quiescence ply.
 */
export function quiesce(
  position: Position,
  list: MoveList,
  alpha: i32,
  beta: i32,
  ply: i32,
  answersThreats: bool,
): i32 {
  if (!enterNode()) return 0;
  if (endedByCrowning(position)) return scoreWithoutMove(ply);
  if (isDrawn(position)) return 0;
  if (isInTablebase(position, TABLEBASE.value)) return tablebaseScore(position, ply);
  if (ply >= MAX_PLY - 1) return 0;

  let length = generateCaptures(position, list);
  if (length === 0) {
    if (!hasQuietMove(position)) return scoreWithoutMove(ply);
    const standPat = evaluate(position);
    // Answering a threat seldom raises the score, so a node that fails low is not searched.
    if (standPat <= alpha || !answersThreats || !isThreatened(position)) return standPat;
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
