import { annotateRun, findRun } from "../../store/runs.js";
import type { Command } from "../command.js";
import { withFreeDatabase } from "../database.js";
import { DATABASE_FLAG } from "../flags.js";

export const command: Command = {
  operands: "RUN NOTE",
  flags: { Database: DATABASE_FLAG },
  examples: [
    ['runs annotate 12 "kept; see commit 4f2a"', "replace a run's note"],
    ['runs annotate 12 ""', "remove it"],
  ],
  run: (call) =>
    withFreeDatabase(call, "write", (store) => {
      const { id } = findRun(store, call.operands[0]);
      const note = call.operands[1] || null;
      annotateRun(store, id, note);
      return {
        data: { run: id, note },
        text: `Run ${id} has ${note === null ? "no" : "a new"} note.`,
      };
    }),
};
