import { parseFen } from "../../notation/fen.js";
import { gameFrom } from "../../openings/opening.js";
import { Game } from "../../rules/game.js";
import type { Move } from "../../rules/move.js";
import type { Variant } from "../../rules/variant.js";

export const KINDS = ["combination", "endgame"] as const;
export const GRADES = ["easy", "medium", "hard"] as const;

export type Kind = (typeof KINDS)[number];
export type Grade = (typeof GRADES)[number];

/** A position in which the side to move wins. */
export interface Problem {
  readonly id: string;
  readonly kind: Kind;
  readonly grade: Grade;
  readonly fen: string;
  /** The solution: up to the deciding capture for a combination, and to the end of the game for an endgame. */
  readonly line: readonly string[];
  /** Absent for the international rules. */
  readonly variant?: Variant;
}

/** The longest solution, in plies, that is graded easy, and the longest that is graded medium. */
const GRADE_PLIES: Record<Kind, readonly [number, number]> = {
  combination: [3, 5],
  endgame: [9, 17],
};

export function gradeOf(kind: Kind, plies: number): Grade {
  const [easy, medium] = GRADE_PLIES[kind];
  if (plies <= easy) return "easy";
  return plies <= medium ? "medium" : "hard";
}

export function minPliesOf(kind: Kind, grade: Grade): number {
  return (GRADE_PLIES[kind][GRADES.indexOf(grade) - 1] ?? -1) + 2;
}

export function startOf({ fen, variant }: Problem): Game {
  return new Game(parseFen(fen, variant));
}

export function solutionOf({ fen, line, variant = "international" }: Problem): readonly Move[] {
  return gameFrom(fen, line, variant).moves;
}
