// Reads and writes problem collections. Each problem is one PDN game: a position and its solution.

import { faultText, readingsIn } from "../../archive/pdn-file.js";
import { MAX_TABLEBASE_PIECES } from "../../endgame/material.js";
import type { Solver } from "../../endgame/solver.js";
import { unknownName } from "../../input/suggestions.js";
import { makeStartFen } from "../../notation/fen.js";
import { makeLineText, splitMoves } from "../../notation/move-text.js";
import type { CheckedGame } from "../../notation/pdn-reader.js";
import { makeResult, resultOf, tagValue, variantTags, type Tag } from "../../notation/pdn-tags.js";
import { makePdn } from "../../notation/pdn-writer.js";
import { Game } from "../../rules/game.js";
import type { Variant } from "../../rules/variant.js";
import { InputError } from "../../system/errors.js";
import { hint } from "../../system/hints.js";
import { packageFile } from "../../system/package.js";
import { gradeOf, GRADES, KINDS, startOf, type Problem } from "./problem.js";

/**
 * Made by `problems generate --combinations 60 --endgames 60 --seed 1`, from the first three rounds
 * of the self-play that trained `pattern`.
 */
export const SHIPPED_PROBLEMS = packageFile("openings/problems.pdn");

/** The solver's limit for a position that has no stored solution. */
const BUDGET = { nodes: 2_000_000 };

export interface Collection {
  readonly problems: readonly Problem[];
  /** A message for each game that cannot be used as a problem. */
  readonly rejected: readonly string[];
}

async function problemOf(
  { start, moves, tags }: CheckedGame,
  id: string,
  solver: () => Promise<Solver>,
  variant: Variant,
): Promise<Problem> {
  if (start.variant !== variant) {
    const how = hint(["problems", "test"], { variant: start.variant });
    throw new InputError(`problems are for ${variant}, not ${start.variant}, except in ${how}`);
  }
  let line = splitMoves(moves);
  if (moves === "") {
    const solution = (await solver()).solve(new Game(start), BUDGET);
    if (solution.result !== "win")
      throw new InputError("it has no solution, and no win can be proved for the side to move");
    line = makeLineText(start, solution.line);
  }
  const kind =
    KINDS.find((known) => known === tagValue(tags, "Kind")?.toLowerCase()) ??
    (start.pieces <= MAX_TABLEBASE_PIECES ? "endgame" : "combination");
  const grade =
    GRADES.find((known) => known === tagValue(tags, "Grade")?.toLowerCase()) ??
    gradeOf(kind, line.length);
  return {
    id,
    kind,
    grade,
    fen: makeStartFen(start),
    line,
    ...(variant !== "international" && { variant }),
  };
}

/** If a problem has no id, or repeats an earlier id, its index in the file is used. */
export async function readCollection(
  file: string,
  solver: () => Promise<Solver>,
  encoding?: string,
  variant: Variant = "international",
): Promise<Collection> {
  const problems = new Map<string, Problem>();
  const rejected: string[] = [];
  for await (const { game, written, reading } of readingsIn(file, { variant, encoding })) {
    const refuse = (line: number, reason: string): void =>
      void rejected.push(faultText({ file, game, line, reason }));
    let id = tagValue(written.tags, "Problem") ?? String(game);
    while (problems.has(id)) id += `-${game}`;
    try {
      if (reading.kind === "rejected") refuse(reading.fault.line, reading.fault.reason);
      else problems.set(id, await problemOf(reading.game, id, solver, variant));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refuse(written.line, error.message);
    }
  }
  if (problems.size === 0) throw new InputError(rejected[0] ?? `${file}: it holds no problem`);
  return { problems: [...problems.values()], rejected };
}

export function findProblem(problems: readonly Problem[], id: string): Problem {
  const found = problems.find((problem) => problem.id === id);
  if (found !== undefined) return found;
  const ids = problems.map((problem) => problem.id);
  throw new InputError(unknownName("problem", id, ids));
}

export function makeProblemPdn(problem: Problem, moreTags: readonly Tag[] = []): string {
  const { id, kind, grade, fen, line, variant = "international" } = problem;
  const { turn } = startOf(problem).position;
  const tags: Tag[] = [
    ["Problem", id],
    ["Kind", kind],
    ["Grade", grade],
    ...moreTags,
    ["Result", makeResult(resultOf(turn), variant)],
    ...variantTags(variant),
    ["FEN", fen],
  ];
  return makePdn({ tags, firstToMove: turn, moves: line.join(" "), notes: [] });
}
