import { read, text } from "../../input/values.js";
import { findRun, renameRun } from "../../store/runs.js";
import { at } from "../../system/errors.js";
import type { Command } from "../command.js";
import { withFreeDatabase } from "../database.js";
import { DATABASE_FLAG } from "../flags.js";
import { printable } from "../text/printable.js";

export const command: Command = {
  operands: "RUN NAME",
  flags: { Database: DATABASE_FLAG },
  examples: [["runs rename 12 new-pruning", "run 12 can then be named by either"]],
  run: (call) =>
    withFreeDatabase(call, "write", (store) => {
      const name = at("NAME", () => read(text, call.operands[1]));
      const { id } = findRun(store, call.operands[0]);
      store.write(() => renameRun(store, id, name));
      return { data: { run: id, name }, text: `Run ${id} is now called ${printable(name)}.` };
    }),
};
