// An engine's results on a collection of problems.

import type { Analysis } from "../../engines/builtin/builtin-engine.js";
import type { Limit } from "../../engines/limit.js";
import { makeMoveText } from "../../notation/move-text.js";
import type { Analyst } from "../analyst.js";
import { startOf, type Problem } from "./problem.js";

export interface SuiteResult {
  readonly id: string;
  /** Whether the engine's final choice was the first move of the solution. */
  readonly solved: boolean;
  readonly move: string | null;
  /**
   * The time to find the solution, if the engine solved the problem and reports each depth. Otherwise
   * the time of the whole search.
   */
  readonly seconds: number;
  /** `null` if the engine reports none. */
  readonly nodes: number | null;
}

export async function tryProblem(
  analyst: Analyst,
  limit: Limit,
  problem: Problem,
): Promise<SuiteResult> {
  const game = startOf(problem);
  const moveOf = ({ line: [move] }: Analysis): string | null =>
    move === undefined ? null : makeMoveText(game.position, move);
  const start = performance.now();
  let found: { ms: number; nodes: number } | undefined;
  const onDepth = (step: Analysis): void => {
    found =
      moveOf(step) === problem.line[0]
        ? (found ?? { ms: performance.now() - start, nodes: step.nodes })
        : undefined;
  };

  const whole = await analyst(game, limit, { onDepth });
  const solved = moveOf(whole) === problem.line[0];
  const { ms, nodes } = solved ? (found ?? whole) : whole;
  return { id: problem.id, solved, move: moveOf(whole), seconds: ms / 1000, nodes: nodes || null };
}
