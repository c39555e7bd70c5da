// Runs the solver in a worker. It starts without endgame tables, and asks for each one when it first
// probes it. Most positions need only a few, and building them all would take a phone too long.

import { judgeMove, winningLine } from "../../../analysis/problems/attempt.js";
import { bytesOf, materialsUpTo, SMALL_TABLEBASE_PIECES } from "../../../endgame/material.js";
import { Solver } from "../../../endgame/solver.js";
import { MissingTable, tablesIn } from "../../../endgame/tablebase.js";
import type { Game } from "../../../rules/game.js";
import { tablePath } from "../../engine-files.js";
import type { Results, SolverJob } from "./messages.js";
import { contentsOf, hasFile, MissingFile } from "./worker-files.js";

/** The tables decide an endgame at once. A search is needed only near a draw by the 25-move rule. */
const ENDGAME_BUDGET = { nodes: 1_500_000 };

let solver: Solver | undefined;

function newSolver(stopRequested: () => boolean): Solver {
  const entries = materialsUpTo(SMALL_TABLEBASE_PIECES)
    .filter((material) => hasFile(tablePath(material)))
    .flatMap((material) => tablesIn(material, contentsOf(tablePath(material), bytesOf(material))));
  const tablebase = { pieces: SMALL_TABLEBASE_PIECES, entries: new Map(entries) };
  return new Solver(tablebase, { stopRequested });
}

function answer(ready: Solver, job: SolverJob, game: Game): Results[SolverJob["kind"]] {
  switch (job.kind) {
    case "endgame":
      return ready.lookUp(game) === undefined || ready.mayRepeat(game)
        ? undefined
        : ready.solve(game, ENDGAME_BUDGET);
    case "winningLine":
      return winningLine(ready, job.problem, game);
    case "judgeMove":
      return judgeMove(ready, job.problem, game, job.move);
  }
}

export function runSolver(
  job: SolverJob,
  game: Game,
  stopRequested: () => boolean,
): Results[SolverJob["kind"]] {
  try {
    solver ??= newSolver(stopRequested);
    return answer(solver, job, game);
  } catch (error) {
    // The error has ended the kernel's search halfway, so this solver cannot be used again.
    solver = undefined;
    if (!(error instanceof MissingTable)) throw error;
    const material = materialsUpTo(SMALL_TABLEBASE_PIECES).find(({ slices }) =>
      slices.some(({ id }) => id === error.id),
    );
    throw material === undefined ? error : new MissingFile(tablePath(material));
  }
}
