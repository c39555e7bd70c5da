// Writes the positions that decided games as test problems. The solution is the winner's move.

import { writeText, type Output } from "../../system/output-file.js";
import { makeProblemPdn } from "../problems/collection.js";
import type { Grade } from "../problems/problem.js";
import type { Explanation, TurningPoint } from "./explanation.js";

/** The later the loser's score showed the loss, the harder the problem is graded. */
function gradeOf({ warningPlies }: TurningPoint): Grade {
  if (warningPlies === null || warningPlies <= 1) return "easy";
  return warningPlies <= 5 ? "medium" : "hard";
}

/** The PDN of each distinct position. Positions with a forced move are left out. */
function suiteOf({ run, pairings }: Explanation): string[] {
  const problems = new Map<string, string>();
  for (const { number: pairing, turningPoints } of pairings) {
    for (const point of turningPoints) {
      const { number, fen, move, variant, phase, winner, loser, forced } = point;
      if (forced || problems.has(fen)) continue;
      const id = `${run}.${pairing}.${number}`;
      const kind = phase === "ending" ? "endgame" : "combination";
      const [white, black] = fen.startsWith("W") ? [winner, loser] : [loser, winner];
      const problem = { id, kind, grade: gradeOf(point), fen, line: [move], variant } as const;
      problems.set(
        fen,
        makeProblemPdn(problem, [
          ["White", white],
          ["Black", black],
        ]),
      );
    }
  }
  return [...problems.values()];
}

/** An empty suite is not written, because no command could read it. */
export async function writeSuite(
  explanation: Explanation,
  output: Output | undefined,
): Promise<{ file: string | null; problems: number }> {
  const suite = output === undefined ? [] : suiteOf(explanation);
  if (output === undefined || suite.length === 0) return { file: null, problems: 0 };
  await writeText(output, suite);
  return { file: output.file, problems: suite.length };
}
