// Computes how much a move lowered the score, and which mark (`?!`, `?` or `??`) it gets.

import type { Judgement } from "../../store/reviews.js";

export type MistakeMark = "?!" | "?" | "??";

/** The marks from worst to mildest, each with the minimum fall in the mover's expected result. */
const MARKS: readonly (readonly [MistakeMark, number])[] = [
  ["??", 0.3],
  ["?", 0.2],
  ["?!", 0.1],
];

/** A lead of three men counts as a win, so a larger lead or a slower win makes no difference. */
const DECIDED = 300;

/** The scale of the logistic curve, in hundredths of a man. */
const SCALE = 75;

function capped(score: number): number {
  return Math.min(Math.max(score, -DECIDED), DECIDED);
}

/** The result that a score predicts, from 0 for a loss to 1 for a win. */
function expectedResult(score: number): number {
  return 1 / (1 + Math.exp(-capped(score) / SCALE));
}

/** The mark for a fall from the score `best` to `score`, if the fall deserves one. */
export function markFor(best: number, score: number): MistakeMark | undefined {
  const fall = expectedResult(best) - expectedResult(score);
  return MARKS.find(([, least]) => fall >= least)?.[0];
}

/**
 * The score lost by a move, in hundredths of a man. It is `undefined` for a forced move, and if the
 * game is clearly won or clearly lost with either move.
 */
export function lossOf({ best, score }: Judgement): number | undefined {
  if (best === undefined || best <= -DECIDED || score >= DECIDED) return undefined;
  return capped(best) - capped(score);
}

export interface MarkedMove extends Required<Judgement> {
  readonly mark: MistakeMark;
  readonly loss: number;
}

export function mistakeIn(judgement: Judgement): MarkedMove | undefined {
  const { score, best = score, line } = judgement;
  const mark = markFor(best, score);
  if (mark === undefined || line === undefined) return undefined;
  return { score, best, line, mark, loss: capped(best) - capped(score) };
}

/** Totals for one player's moves, in one game or in many. */
export class LossTally {
  games = 0;
  moves = 0;
  readonly marks: Record<MistakeMark, number> = { "?!": 0, "?": 0, "??": 0 };
  private total = 0;

  add(judgement: Judgement): void {
    const loss = lossOf(judgement);
    if (loss === undefined) return;
    this.moves++;
    this.total += loss;
    const mark = mistakeIn(judgement)?.mark;
    if (mark !== undefined) this.marks[mark]++;
  }

  get meanLoss(): number | null {
    return this.moves === 0 ? null : this.total / this.moves;
  }
}
