import type Sqlite from "better-sqlite3";
import { daysOf, exactDayOf } from "../notation/pdn-dates.js";
import { fingerprintInTaggedVariant } from "../notation/pdn-fingerprint.js";
import type { Tag } from "../notation/pdn-tags.js";
import { connect } from "../system/sqlite.js";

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
