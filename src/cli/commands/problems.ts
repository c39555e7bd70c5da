import { makeProblemPdn, SHIPPED_PROBLEMS } from "../../analysis/problems/collection.js";
import { counted } from "../../results/wording/numbers.js";
import { writeText } from "../../system/output-file.js";
import { chosenProblems, COLLECTION_FLAGS, NO_PROBLEMS } from "../collection.js";
import type { Command } from "../command.js";
import { readFlags } from "../flags.js";
import { FORCE_FLAG, outFlag, outputOf } from "../output.js";
import { warn } from "../status-area.js";
import { columns } from "../text/table.js";

const SETTINGS = {
  ...COLLECTION_FLAGS,
  out: outFlag("write the problems as PDN, with their solutions"),
};

export const command: Command = {
  operands: "",
  flags: { Problems: { ...SETTINGS, ...FORCE_FLAG } },
  examples: [
    ["problems --grade easy", "list the easy ones"],
    ["problems --kind endgame --out endgames.pdn", "export the endgames for another program"],
  ],
  run: async (call) => {
    const { out, file } = readFlags(SETTINGS, call);
    const output = outputOf(call, out, [file ?? SHIPPED_PROBLEMS]);
    const problems = await chosenProblems(call);
    if (problems.length === 0) warn(NO_PROBLEMS);
    if (output !== undefined) {
      await writeText(
        output,
        problems.map((problem) => makeProblemPdn(problem)),
      );
      return {
        data: { problems, file: out },
        text: `Wrote ${counted(problems.length, "problem")} to ${out}.`,
      };
    }
    const rows = problems.map(({ id, kind, grade, line, fen }) => [
      id,
      kind,
      grade,
      String(Math.ceil(line.length / 2)),
      fen,
    ]);
    return {
      data: { problems },
      text: columns([["Id", "Kind", "Grade", "Moves", "Position"], ...rows], "lllrl").join("\n"),
    };
  },
};
