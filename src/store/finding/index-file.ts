// The position index: a separate file next to the database, which can always be rebuilt. It
// consists of segments, each for the games of one run within one block of row ids. A segment stores
// a checksum (stamp) of its games, and is rebuilt when the database gives a different one. This
// handles new games, deleted runs, merges and restored backups, so code that writes games can
// ignore the index.

import type { Database } from "better-sqlite3";
import { removeScratch } from "../../system/busy-files.js";
import { codeOf, RunError } from "../../system/errors.js";
import { isLocked, isUnwritable } from "../../system/sqlite.js";
import type { StoredGame } from "../games.js";
import type { Run } from "../runs.js";
import { openSqlite } from "../sqlite.js";
import type { Store } from "../store.js";

export const BLOCK_GAMES = 4096;

/** Increase this when the tables or the entries change. A file with any other version is rebuilt. */
const VERSION = 1;
const LOCK_WAIT_MS = 30_000;

const TABLES = `
DROP TABLE IF EXISTS buckets;
DROP TABLE IF EXISTS segments;
CREATE TABLE segments (
  id    INTEGER PRIMARY KEY,
  run   INTEGER NOT NULL,
  block INTEGER NOT NULL,
  stamp TEXT NOT NULL,
  UNIQUE (run, block)
) STRICT;
CREATE TABLE buckets (
  segment INTEGER NOT NULL REFERENCES segments ON DELETE CASCADE,
  bucket  INTEGER NOT NULL,
  entries BLOB NOT NULL,
  UNIQUE (segment, bucket)
) STRICT;
PRAGMA user_version = ${VERSION};
`;

export interface Segment {
  readonly run: number;
  readonly block: number;
  readonly stamp: string;
  readonly games: number;
  /** The smallest and the largest id of the segment's games. */
  readonly first: number;
  readonly last: number;
}

type Totals = Record<"games" | "first" | "last" | "checksum", number>;

/** Returns the segments that these runs need, in block order. It reads only an index, not the games' rows. */
export function segmentsOf(store: Store, runs: readonly Run[]): Segment[] {
  // GROUP BY would sort the games first, which takes several times as long as adding them up here.
  const [runIds = [], ids = [], marks = []] = store.lists(
    `SELECT json_group_array(run), json_group_array(id),
       json_group_array((fingerprint >> 40) + pairing + number)
     FROM games INDEXED BY games_by_fingerprint WHERE +run IN (SELECT value FROM json_each(?))`,
    JSON.stringify(runs.map(({ id }) => id)),
  );

  const blocksOf = new Map(runs.map(({ id }) => [id, new Map<number, Totals>()]));
  ids.forEach((id, row) => {
    const blocks = blocksOf.get(runIds[row] ?? 0);
    const block = Math.floor(id / BLOCK_GAMES);
    const totals = blocks?.get(block) ?? { games: 0, first: id, last: id, checksum: 0 };
    if (totals.games === 0) blocks?.set(block, totals);
    totals.games++;
    totals.first = Math.min(totals.first, id);
    totals.last = Math.max(totals.last, id);
    totals.checksum += (marks[row] ?? 0) * ((id % BLOCK_GAMES) + 1);
  });
  return runs.flatMap(({ id: run, uid }) =>
    [...(blocksOf.get(run) ?? [])]
      .toSorted(([one], [other]) => one - other)
      .map(([block, { checksum, ...totals }]) => ({
        run,
        block,
        stamp: `${uid} ${totals.games} ${checksum}`,
        ...totals,
      })),
  );
}

export type IndexedGame = Pick<StoredGame, "variant" | "fen" | "moves"> & { readonly id: number };

export function gamesInSegment(store: Store, { run, first, last }: Segment): IndexedGame[] {
  return store
    .sql<IndexedGame>(
      "SELECT id, variant, fen, moves FROM games WHERE id BETWEEN ? AND ? AND +run = ? ORDER BY id",
    )
    .all(first, last, run);
}

export class IndexFile {
  /** @internal */
  constructor(private readonly db: Database) {
    db.pragma("page_size = 8192");
    db.pragma("foreign_keys = ON");
    const isCurrent = (): boolean => db.pragma("user_version", { simple: true }) === VERSION;
    if (isCurrent()) return;
    db.pragma("auto_vacuum = FULL");
    // Check again inside the transaction, because another process may be creating the tables too.
    db.transaction(() => isCurrent() || db.exec(TABLES)).immediate();
  }

  /** Removes the segments of runs that are no longer in the database. */
  dropDeletedRuns(store: Store): void {
    const runs = new Set(store.sql<number>("SELECT id FROM runs").pluck().all());
    const indexed = this.db.prepare<[], number>("SELECT DISTINCT run FROM segments").pluck().all();
    for (const run of indexed.filter((each) => !runs.has(each)))
      this.db.prepare("DELETE FROM segments WHERE run = ?").run(run);
  }

  /** The entries in one bucket of a segment, or `undefined` if the segment is missing or out of date. */
  bucket({ run, block, stamp }: Segment, bucket: number): Uint8Array | undefined {
    return this.db
      .prepare<unknown[], Uint8Array>(
        `SELECT ifnull(entries, x'') FROM segments LEFT JOIN buckets ON segment = id AND bucket = ?
         WHERE run = ? AND block = ? AND stamp = ?`,
      )
      .pluck()
      .get(bucket, run, block, stamp);
  }

  save({ run, block, stamp }: Segment, buckets: readonly Uint8Array[]): void {
    const { db } = this;
    const insert = db.prepare("INSERT INTO buckets VALUES (?, ?, ?)");
    db.transaction(() => {
      db.prepare("DELETE FROM segments WHERE run = ? AND block = ?").run(run, block);
      const { lastInsertRowid: id } = db
        .prepare("INSERT INTO segments (run, block, stamp) VALUES (?, ?, ?)")
        .run(run, block, stamp);
      for (const [bucket, entries] of buckets.entries())
        if (entries.length > 0) insert.run(id, bucket, entries);
    }).immediate();
  }
}

/** An empty name makes SQLite use a temporary file, which is deleted when it is closed. */
const TEMPORARY = "";

/**
 * Runs `steps` with the index open. If the index is corrupt, the steps start again with a new one.
 * If it cannot be written, as in a read-only folder, they start again with a temporary index.
 */
export function* withIndexFile<Step, T>(
  store: Store,
  steps: (index: IndexFile) => Generator<Step, T>,
): Generator<Step, T> {
  const file = `${store.realFile}-positions.index`;
  function* stepsOn(path: string): Generator<Step, T> {
    const db = openSqlite(path, { timeout: LOCK_WAIT_MS });
    try {
      return yield* steps(new IndexFile(db));
    } finally {
      db.close();
    }
  }
  try {
    return yield* stepsOn(file);
  } catch (error) {
    const code = codeOf(error) ?? "";
    if (isUnwritable(error) || isLocked(error)) return yield* stepsOn(TEMPORARY);
    if (/^SQLITE_(FULL|IOERR)/.test(code))
      throw new RunError(`${file}: the disk is full or failing, so the positions were not indexed`);
    if (!/^SQLITE_(CORRUPT|NOTADB)/.test(code)) throw error;
    removeScratch(file);
    return yield* stepsOn(file);
  }
}
