import { statSync } from "node:fs";
import { size } from "../../results/wording/numbers.js";
import { backUp } from "../../store/file/backup.js";
import type { Command } from "../command.js";
import { withDatabase } from "../database.js";
import { DATABASE_FLAG, FORCE_FLAG, readFlags } from "../flags.js";

export const command: Command = {
  operands: "FILE",
  flags: { Database: { ...DATABASE_FLAG, ...FORCE_FLAG } },
  examples: [["db backup backups/friday.sqlite", "a checked copy, safe to make during a run"]],
  run: (call) => {
    const [file = ""] = call.operands;
    const { force } = readFlags(FORCE_FLAG, call);
    return withDatabase(call, "read", (store) => {
      backUp(store.db, store.file, { file, force });
      const bytes = statSync(file).size;
      return { data: { file, bytes }, text: `Wrote ${size(bytes)} to ${file}.` };
    });
  },
};
