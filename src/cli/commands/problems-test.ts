import { tryProblem, type SuiteResult } from "../../analysis/problems/suite.js";
import { DEFAULT_ENGINE_FILE, withSearcher } from "../../analysis/searcher.js";
import { SEARCH_LIMITS } from "../../engines/limit.js";
import { counted, duration, NONE } from "../../results/wording/numbers.js";
import { sumOver } from "../../stats/counts.js";
import { chosenProblems, COLLECTION_FLAGS, NO_PROBLEMS } from "../collection.js";
import type { Command } from "../command.js";
import { VARIANT_FLAG } from "../flags.js";
import { searcherOf } from "../searcher.js";
import { showProgress, warn } from "../status-area.js";
import { printable } from "../text/line.js";
import { blocks, columns } from "../text/table.js";

const MOVE_MS = 100;

export const command: Command = {
  operands: "[ENGINE]",
  flags: {
    Problems: { ...COLLECTION_FLAGS, ...VARIANT_FLAG },
    [`Search limit for each problem (${MOVE_MS / 1000} s by default)`]: SEARCH_LIMITS,
  },
  examples: [
    ["problems test classic --nodes 10000 --kind combination", "how many it solves, and how fast"],
  ],
  run: async (call) => {
    const problems = await chosenProblems(call);
    if (problems.length === 0) warn(NO_PROBLEMS);
    const results: SuiteResult[] = [];
    const engine = await withSearcher(
      searcherOf(call.operands[0] ?? DEFAULT_ENGINE_FILE, call),
      { moveMs: MOVE_MS },
      async ({ name, analyst, limit }) => {
        for (const problem of problems) {
          results.push(await tryProblem(analyst, limit, problem));
          showProgress(() => [`${results.length} of ${counted(problems.length, "problem")}`]);
        }
        return name;
      },
    );

    const solved = results.filter((result) => result.solved);
    const [seconds, nodes] = [
      sumOver(solved, (result) => result.seconds),
      sumOver(solved, (result) => result.nodes ?? 0) || null,
    ];
    const missed = results.flatMap((result, index) =>
      result.solved ? [] : [[result.id, result.move ?? NONE, problems[index]?.line[0] ?? NONE]],
    );
    const pace =
      solved.length === 0
        ? ""
        : `, on average in ${duration(seconds / solved.length)}${nodes === null ? "" : ` and ${counted(nodes / solved.length, "node")}`}`;
    return {
      data: { engine, problems: results.length, solved: solved.length, seconds, nodes, results },
      text: blocks(
        missed.length === 0 ? [] : columns([["Missed", "Played", "Solution"], ...missed], "l"),
        [`${printable(engine)} solved ${solved.length} of ${results.length}${pace}.`],
      ),
    };
  },
};
