// A person's attempt at a problem, against the best defence. Any move that provably keeps the win
// is accepted.

import type { Solver } from "../../endgame/solver.js";
import type { Game } from "../../rules/game.js";
import { sameMove, type Move } from "../../rules/move.js";
import { solutionOf, type Problem } from "./problem.js";

export type Judgement =
  | {
      readonly kind: "wrong";
      readonly why: "draws" | "loses" | "unproved";
      /** The solver's line after the move. It is empty if nothing is proved, or if the game is over. */
      readonly line: readonly Move[];
    }
  | { readonly kind: "right"; readonly reply: Move | undefined; readonly solved: boolean };

const BUDGET = { nodes: 1_500_000 };
const FAILURES = { win: "loses", draw: "draws", unknown: "unproved" } as const;

/** The rest of the problem's stored solution, if the game has followed it so far. */
function restOfSolution(problem: Problem, { moves }: Game): readonly Move[] | undefined {
  const solution = solutionOf(problem);
  const kept = moves.every(
    (move, ply) => solution[ply] !== undefined && sameMove(solution[ply], move),
  );
  return kept ? solution.slice(moves.length) : undefined;
}

/** Like `restOfSolution`, but also `undefined` if the whole solution has been played. */
export function storedWinningLine(problem: Problem, game: Game): readonly Move[] | undefined {
  const rest = restOfSolution(problem, game);
  return rest?.length === 0 ? undefined : rest;
}

/** Judges a move that follows the solution or ends the game. This needs no solver. */
export function storedJudgement(problem: Problem, game: Game, move: Move): Judgement | undefined {
  const after = game.after(move);
  const rest = restOfSolution(problem, after);
  if (rest !== undefined) return { kind: "right", reply: rest[0], solved: rest.length <= 1 };

  const outcome = after.outcome();
  if (outcome === null) return undefined;
  return outcome.winner === null
    ? { kind: "wrong", why: "draws", line: [] }
    : { kind: "right", reply: undefined, solved: true };
}

/** A winning line from the position that the attempt has reached. */
export function winningLine(solver: Solver, problem: Problem, game: Game): readonly Move[] {
  const stored = storedWinningLine(problem, game);
  if (stored !== undefined) return stored;
  const { result, line } = solver.solve(game, BUDGET);
  return result === "win" ? line : [];
}

export function judgeMove(solver: Solver, problem: Problem, game: Game, move: Move): Judgement {
  const stored = storedJudgement(problem, game, move);
  if (stored !== undefined) return stored;
  const after = game.after(move);
  const { result, line } = solver.solve(after, BUDGET);
  if (result !== "loss") return { kind: "wrong", why: FAILURES[result], line };
  const decided =
    problem.kind === "combination" &&
    move.captures.length > 0 &&
    after.moves.length >= problem.line.length;
  return { kind: "right", reply: decided ? undefined : line[0], solved: decided };
}
