// Translates SQLite's errors into messages that say what to do.

import { codeOf, InputError, messageOf, RunError } from "../system/errors.js";
import { isLocked, isUnwritable } from "../system/sqlite.js";

/** The wait for another program's database lock timed out. */
export class LockedOut extends InputError {}

/** Whether a write failed because of a full disk, a quota, a file size limit or a failing disk. */
export function isWriteFailure(error: unknown): boolean {
  return /^SQLITE_(FULL|IOERR_(WRITE|FSYNC|TRUNCATE))/.test(codeOf(error) ?? "");
}

export function damaged(file: string, sign: string): InputError {
  return new InputError(
    `${file}: the database is damaged (${sign}); restore a backup, or salvage it with sqlite3's .recover`,
  );
}

/** Translates a SQLite error for the user. Other errors are returned unchanged. */
export function explained(error: unknown, file: string): unknown {
  const clearer = reworded(error, file);
  return clearer === undefined ? error : Object.assign(clearer, { cause: error });
}

function reworded(error: unknown, file: string): Error | undefined {
  const code = codeOf(error) ?? "";
  if (isLocked(error)) {
    return new LockedOut(
      `${file}: the database is locked; close the program that is writing to it`,
    );
  }
  if (isUnwritable(error)) {
    return new InputError(
      `${file}: the database is read-only or cannot be opened; check its permissions and its folder's`,
    );
  }
  if (code === "SQLITE_NOTADB") {
    return new InputError(`${file}: this is not a damarena database, or its header is damaged`);
  }
  if (code.startsWith("SQLITE_CORRUPT")) return damaged(file, messageOf(error));
  if (code === "SQLITE_FULL") return new RunError(`${file}: the disk is full`);
  if (code.startsWith("SQLITE_IOERR")) {
    return new RunError(`${file}: the disk is full or failing (${code})`);
  }
  return undefined;
}

/** Whether an error comes from the database, before or after `explained` has reworded it. */
export function isDatabaseError(error: unknown): boolean {
  if (error instanceof Error && error.cause !== undefined) return isDatabaseError(error.cause);
  return reworded(error, "") !== undefined;
}
