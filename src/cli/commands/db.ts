// The commands that work on a whole database file.

import { statSync } from "node:fs";
import { counted, size } from "../../results/wording/numbers.js";
import { backUp } from "../../store/file/backup.js";
import { compact } from "../../store/housekeeping.js";
import { mergeInto, type Merged } from "../../store/merge.js";
import { allRuns } from "../../store/runs.js";
import { checkIntegrity } from "../../store/sqlite.js";
import { withStore } from "../../store/store.js";
import { InputError } from "../../system/errors.js";
import { sameFile } from "../../system/paths.js";
import type { Command } from "../command.js";
import { DATABASE_FLAG, databaseOf, withDatabase, withFreeDatabase } from "../database.js";
import { readFlags } from "../flags.js";
import { FORCE_FLAG } from "../output.js";

export const backup: Command = {
  operands: "FILE",
  flags: { Database: { ...DATABASE_FLAG, ...FORCE_FLAG } },
  examples: [["db backup backups/friday.sqlite", "make a verified copy, even during a run"]],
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

export const shrink: Command = {
  operands: "",
  flags: { Database: DATABASE_FLAG },
  examples: [["db compact", "free the disk space of deleted runs"]],
  run: (call) =>
    withFreeDatabase(call, "write", (store) => {
      const live = allRuns(store).find(({ status }) => status === "running");
      if (live !== undefined)
        throw new InputError(`run ${live.id} is being played; compact when it has stopped`);
      const { bytesBefore, bytes } = compact(store);
      return {
        data: { file: store.file, bytesBefore, bytes },
        text: `${store.file} went from ${size(bytesBefore)} to ${size(bytes)}.`,
      };
    }),
};

function lineOf({ file, from, run, outcome, games }: Merged & { file: string }): string {
  const what = {
    added: `added as run ${run}, with ${counted(games, "game")}`,
    updated: `run ${run} here, which gains ${counted(games, "game")}`,
    present: "already here",
  };
  return `${file}: run ${from} is ${what[outcome]}.`;
}

export const merge: Command = {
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
