import { existsSync, statSync } from "node:fs";
import { size } from "../../results/wording/numbers.js";
import { backUp } from "../../store/housekeeping.js";
import { InputError } from "../../system/errors.js";
import type { Command } from "../command.js";
import { withDatabase } from "../database.js";
import { DATABASE_FLAG } from "../flags.js";

export const command: Command = {
  operands: "FILE",
  flags: { Database: DATABASE_FLAG },
  examples: [["db backup backups/friday.sqlite", "a checked copy, safe to make during a run"]],
  run: (call) =>
    withDatabase(call, "read", async (store) => {
      const [file = ""] = call.operands;
      // A write-ahead log left by an earlier database of this name would be applied to the copy.
      const taken = [file, `${file}-wal`].find((path) => existsSync(path));
      if (taken !== undefined) throw new InputError(`${taken} exists; back up to a new file`);
      await backUp(store, file);
      const bytes = statSync(file).size;
      return { data: { file, bytes }, text: `Wrote ${size(bytes)} to ${file}.` };
    }),
};
