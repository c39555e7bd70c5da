// Loads better-sqlite3. Version 13 includes binaries, but crashes on Node before 22.14, which lacks
// Node-API 10. An older Node uses version 12, installed by scripts/sqlite-node20/install.js.

import { createRequire } from "node:module";
import type Sqlite from "better-sqlite3";
import { codeOf, messageOf, RunError } from "./errors.js";
import { packageFile } from "./package.js";

/** The SQLite `application_id` that marks a file as a damarena database. */
export const APPLICATION_ID = 0x64616d61;

const INSTALLER = packageFile("scripts/sqlite-node20/install.js");

let loaded: typeof Sqlite | undefined;

function load(): typeof Sqlite {
  const isOldNode = Number(process.versions["napi"]) < 10;
  // The driver reads this variable only as it loads. URIs let us open a large file as `immutable`.
  process.env["SQLITE_USE_URI"] = "1";
  try {
    const driver: typeof Sqlite = isOldNode
      ? createRequire(INSTALLER)("./node_modules/better-sqlite3")
      : createRequire(import.meta.url)("better-sqlite3");
    // Open a database now, because only the first connection loads the native code.
    new driver(":memory:").close();
    return driver;
  } catch (error) {
    const cause = messageOf(error).split("\n")[0];
    throw new RunError(
      `SQLite does not load on Node ${process.versions.node} (${cause}); type: node "${INSTALLER}"`,
    );
  }
}

export function connect(source: string | Buffer, options?: Sqlite.Options): Sqlite.Database {
  loaded ??= load();
  return new loaded(source, options);
}

export function isLocked(error: unknown): boolean {
  return /^SQLITE_(BUSY|LOCKED)/.test(codeOf(error) ?? "");
}

export function isUnwritable(error: unknown): boolean {
  return /^SQLITE_(READONLY|CANTOPEN|PERM)/.test(codeOf(error) ?? "");
}
