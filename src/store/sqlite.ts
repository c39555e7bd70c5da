// Loads better-sqlite3. Version 13 brings its own binaries, but crashes a Node without Node-API 10
// (before 22.14). There, version 12 is used, which scripts/sqlite-node20/install.js installs.

import { createRequire } from "node:module";
import type Sqlite from "better-sqlite3";
import { daysOf, exactDayOf } from "../notation/pdn-dates.js";
import type { Tag } from "../notation/pdn-tags.js";
import { messageOf, RunError } from "../system/errors.js";
import { packageFile } from "../system/package.js";

const INSTALLER = packageFile("scripts/sqlite-node20/install.js");

let loaded: typeof Sqlite | undefined;

function load(): typeof Sqlite {
  const isOldNode = Number(process.versions["napi"]) < 10;
  try {
    const driver: typeof Sqlite = isOldNode
      ? createRequire(INSTALLER)("./node_modules/better-sqlite3")
      : createRequire(import.meta.url)("better-sqlite3");
    // The native code is loaded by the first connection.
    new driver(":memory:").close();
    return driver;
  } catch (error) {
    const cause = messageOf(error).split("\n")[0];
    throw new RunError(
      `SQLite does not load on Node ${process.versions.node} (${cause}); type: node "${INSTALLER}"`,
    );
  }
}

function tagsIn(column: unknown): Tag[] {
  return typeof column === "string" ? JSON.parse(column) : [];
}

export function openSqlite(source: string | Buffer, options?: Sqlite.Options): Sqlite.Database {
  loaded ??= load();
  // These read the tags of an imported game whose `date` column is NULL.
  return new loaded(source, options)
    .function("exact_day", (tags) => exactDayOf(tagsIn(tags)))
    .function("first_day", (tags) => daysOf(tagsIn(tags))?.first ?? null)
    .function("last_day", (tags) => daysOf(tagsIn(tags))?.last ?? null);
}
