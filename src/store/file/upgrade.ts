// Upgrades a database to the current format. Older releases cannot open it then, so a copy is kept.

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Database } from "better-sqlite3";
import { removeScratch } from "../../system/busy-files.js";
import { messageOf, RunError } from "../../system/errors.js";
import { FORMAT_VERSION, formatVersionOf, migrate } from "../schema.js";
import { openSqlite } from "../sqlite.js";
import { backUp } from "./backup.js";

function copyOf(file: string, version: number): string {
  let copy = `${file}.format-${version}.backup`;
  for (let number = 2; existsSync(copy); number++)
    copy = `${file}.format-${version}-${number}.backup`;
  // SQLite cannot copy a database inside a transaction, so the copy uses a second connection.
  const reader = openSqlite(resolve(file));
  try {
    backUp(reader, file, { file: copy, forceName: null });
    return copy;
  } catch (error) {
    if (!(error instanceof RunError)) throw error;
    throw new RunError(
      `${file}: not upgraded, because a copy must be kept first: ${messageOf(error)}`,
    );
  } finally {
    reader.close();
  }
}

/** Upgrades a database to the current format. For a new database, this creates the tables. */
export function upgrade(db: Database, file: string, notify: (message: string) => void): void {
  let copy: string | undefined;
  // The write lock is held throughout, so the backup is complete and only one process makes it.
  const steps = db.transaction(() => {
    const version = formatVersionOf(db);
    if (version > 0 && version < FORMAT_VERSION) copy = copyOf(file, version);
    migrate(db);
  });
  try {
    steps.immediate();
  } catch (error) {
    if (copy !== undefined) removeScratch(copy);
    throw error;
  }
  if (copy === undefined) return;
  notify(
    `${file} was upgraded to format ${FORMAT_VERSION}, which older releases cannot open. ` +
      `A copy from before is in ${copy}; delete it when you no longer need it`,
  );
}
