import { counted } from "../../results/wording/numbers.js";
import { checkIntegrity } from "../../store/housekeeping.js";
import { mergeInto, type Merged } from "../../store/merge.js";
import { withStore } from "../../store/store.js";
import { InputError } from "../../system/errors.js";
import { sameFile } from "../../system/paths.js";
import type { Command } from "../command.js";
import { databaseOf, withFreeDatabase } from "../database.js";
import { DATABASE_FLAG } from "../flags.js";

function lineOf({ file, from, run, outcome, games }: Merged & { file: string }): string {
  const what = {
    added: `added as run ${run}, with ${counted(games, "game")}`,
    updated: `run ${run} here, which gains ${counted(games, "game")}`,
    present: "already here",
  };
  return `${file}: run ${from} is ${what[outcome]}.`;
}

export const command: Command = {
  operands: "FILE...",
  flags: { "The database to merge into": DATABASE_FLAG },
  examples: [["db merge laptop.sqlite", "add another database's runs to this one"]],
  run: async (call) => {
    for (const file of call.operands) {
      if (sameFile(file, databaseOf(call)))
        throw new InputError(`${file}: that is this database itself`);
      await withStore(file, "read", checkIntegrity);
    }
    const runs: (Merged & { file: string })[] = [];
    for (const file of call.operands) {
      const merged = await withStore(file, "read", (source) =>
        withFreeDatabase(call, "create", (target) => mergeInto(target, source)),
      );
      runs.push(...merged.map((run) => ({ file, ...run })));
    }
    return { data: { runs }, text: runs.map(lineOf).join("\n") || "There were no runs to merge." };
  },
};
