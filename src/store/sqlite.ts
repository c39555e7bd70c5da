import type Sqlite from "better-sqlite3";
import { daysOf, exactDayOf } from "../notation/pdn-dates.js";
import { fingerprintInTaggedVariant } from "../notation/pdn-fingerprint.js";
import type { Tag } from "../notation/pdn-tags.js";
import { connect } from "../system/sqlite.js";
import { damaged } from "./errors.js";

function tagsIn(column: unknown): Tag[] {
  return typeof column === "string" ? JSON.parse(column) : [];
}

export function openSqlite(source: string | Buffer, options?: Sqlite.Options): Sqlite.Database {
  // These SQL functions read an imported game's tags, for example to date it if its `date` is NULL.
  return connect(source, options)
    .function("tagged_fingerprint", (tags, moves, fen) =>
      fingerprintInTaggedVariant(tagsIn(tags), String(moves), typeof fen === "string" ? fen : null),
    )
    .function("exact_day", (tags) => exactDayOf(tagsIn(tags)))
    .function("first_day", (tags) => daysOf(tagsIn(tags))?.first ?? null)
    .function("last_day", (tags) => daysOf(tagsIn(tags))?.last ?? null);
}

/** Throws if SQLite finds the database damaged. */
export function checkIntegrity(
  { db, file }: { readonly db: Sqlite.Database; readonly file: string },
  check: "quick_check" | "integrity_check" = "integrity_check",
): void {
  const finding = String(db.pragma(`${check}(1)`, { simple: true }));
  if (finding !== "ok")
    throw damaged(file, finding.replace(/^\*\*\*.*\n/, "").replace(/\s+/g, " "));
}
