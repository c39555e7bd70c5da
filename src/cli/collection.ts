import { readCollection, SHIPPED_PROBLEMS } from "../analysis/problems/collection.js";
import { GRADES, KINDS, type Problem } from "../analysis/problems/problem.js";
import { SMALL_TABLEBASE_PIECES } from "../endgame/material.js";
import { Solver } from "../endgame/solver.js";
import { setting } from "../input/setting.js";
import { listOf, oneOf, text } from "../input/values.js";
import type { Call } from "./command.js";
import { encodingFlag, readFlags, refuseUnused, VARIANT_FLAG } from "./flags.js";
import { tablesOf } from "./solving.js";
import { warn } from "./status-area.js";

export const COLLECTION_FLAGS = {
  file: setting(text, {
    value: "FILE",
    repeated: "refused",
    about: "a PDN collection of your own, in place of the shipped one",
  }),
  ...encodingFlag("that file"),
  kind: setting(listOf(oneOf("kind", KINDS)), {
    value: "KIND",
    repeated: "list",
    choices: KINDS,
    about: `only problems of this kind: ${KINDS.join(" or ")}`,
  }),
  grade: setting(listOf(oneOf("grade", GRADES)), {
    value: "GRADE",
    repeated: "list",
    choices: GRADES,
    about: `only problems of this grade: ${GRADES.join(", ")}`,
  }),
};

let solver: Promise<Solver> | undefined;

export function problemSolver(): Promise<Solver> {
  solver ??= tablesOf(SMALL_TABLEBASE_PIECES).then((tables) => new Solver(tables));
  return solver;
}

export const NO_PROBLEMS = "no problem is of that kind and grade";

export async function chosenProblems(call: Call): Promise<Problem[]> {
  const { file, encoding, kind, grade, variant } = readFlags(
    { ...COLLECTION_FLAGS, ...VARIANT_FLAG },
    call,
  );
  if (file === undefined) refuseUnused(call, ["encoding"], "without --file");
  const { problems, rejected } = await readCollection(
    file ?? SHIPPED_PROBLEMS,
    problemSolver,
    encoding,
    variant,
  );
  for (const message of rejected) warn(message);
  return problems.filter(
    (problem) => (kind?.includes(problem.kind) ?? true) && (grade?.includes(problem.grade) ?? true),
  );
}
