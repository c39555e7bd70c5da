import { chmodSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Database } from "better-sqlite3";
import { InputError, RunError } from "../../system/errors.js";
import { isStream, publishSync, type Output } from "../../system/output-file.js";
import { checkIntegrity, openSqlite } from "../sqlite.js";
import { isWriteFailure } from "../errors.js";

function isSound(file: string): boolean {
  const copy = openSqlite(file, { readonly: true });
  try {
    return copy.pragma("integrity_check(1)", { simple: true }) === "ok";
  } finally {
    copy.close();
  }
}

/** Copies a consistent snapshot of the database, even while games are being added, and verifies the copy. */
export function backUp(db: Database, source: string, output: Output): void {
  const { file } = output;
  if (isStream(file)) throw new InputError(`${file}: a backup must be a plain file`);
  publishSync({ ...output, inputs: [source], isBackup: true }, (draft) => {
    // Give the copy the same permissions as the original.
    chmodSync(draft, statSync(source).mode | 0o600);
    try {
      db.pragma("query_only = OFF");
      db.prepare("VACUUM INTO ?").run(resolve(draft));
    } catch (error) {
      if (!isWriteFailure(error)) throw error;
      throw new RunError(`${file}: not written: the disk is full or failing`);
    }
    if (isSound(resolve(draft))) return;
    checkIntegrity({ db, file: source });
    throw new RunError(`${file}: not written: the copy was damaged, so its disk may be failing`);
  });
}
