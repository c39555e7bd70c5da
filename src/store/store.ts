// Opens a database, and checks it before use.

import { existsSync, mkdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Database, Statement } from "better-sqlite3";
import { causeOf, InputError } from "../system/errors.js";
import { APPLICATION_ID, isLocked, isUnwritable } from "../system/sqlite.js";
import { explained } from "./errors.js";
import { lockToMachine } from "./file/machines.js";
import { upgrade } from "./file/upgrade.js";
import { FORMAT_VERSION, formatVersionOf, standInForNewTables } from "./schema.js";
import { checkIntegrity, openSqlite } from "./sqlite.js";

export { DEFAULT_DATABASE } from "../system/hints.js";

/** `create` is like `write`, but also creates the database if it is missing. */
export type Access = "read" | "write" | "create";

/** @internal */
export type RowKind = "run" | "player" | "seat" | "tallies" | "game" | "review" | "job" | "step";

type Warn = (message: string) => void;

const LOCK_WAIT_MS = 5000;

/** A file below this size is checked for corruption before writing. For a larger file that takes too long. */
const CHECKED_BYTES = 64 * 1024 * 1024;

/**
 * In a read-only folder, a database below this size is read into memory, so that later writes by
 * another user cannot affect the reader.
 */
const COPIED_BYTES = 64 * 1024 * 1024;

/** Members that use the driver's types are marked internal, so that the published types do not depend on it. */
export class Store {
  private readonly statements = new Map<string, Statement>();
  /** The path with all symbolic links resolved. */
  readonly realFile: string;

  /** @internal */
  constructor(
    /** Only code in this folder may use the connection, because all SQL and all pragmas belong here. @internal */
    readonly db: Database,
    readonly file: string,
  ) {
    this.realFile = realpathSync(file);
  }

  /** Returns a cached prepared statement. Always pass values as parameters. @internal */
  sql<Row = unknown>(text: string): Statement<unknown[], Row> {
    const statement = this.statements.get(text) ?? this.db.prepare(text);
    this.statements.set(text, statement);
    // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- only the SQL says what a row holds
    return statement as Statement<unknown[], Row>;
  }

  /** Returns the first column of a query's first row, or `undefined` if there is no row. @internal */
  // oxlint-disable-next-line typescript/no-unnecessary-type-parameters -- only the SQL gives the type
  value<Value>(text: string, ...values: unknown[]): Value | undefined {
    return this.sql<Value>(text)
      .pluck()
      .get(...values);
  }

  /** Returns a query's rows, after parsing the JSON in the column named `json`. @internal */
  rows<Row>(json: keyof Row, text: string, ...values: unknown[]): Row[] {
    const rows = this.sql<Row>(text).all(...values);
    for (const row of rows) row[json] = JSON.parse(String(row[json]));
    return rows;
  }

  /**
   * Returns the result of a query whose columns are all `json_group_array`s of numbers. The driver
   * reads one such row much faster than many rows. @internal
   */
  lists(text: string, ...values: unknown[]): number[][] {
    const row = this.sql<string[]>(text)
      .raw()
      .get(...values);
    return (row ?? []).map((list) => JSON.parse(list));
  }

  /** Every row that may contain private text passes through this method. `PublicStore` overrides it. @internal */
  visible<Row extends object>(_kind: RowKind, row: Row): Row {
    return row;
  }

  /** Runs `change` in a transaction that is on disk on return. An error rolls it back. */
  write<T>(change: () => T): T {
    return this.db.transaction(change).immediate();
  }

  /** Runs `query` on a snapshot of the database, which other processes' commits do not change. */
  snapshot<T>(query: () => T): T {
    return this.db.transaction(query).deferred();
  }

  get busyTimeoutMs(): number {
    return Number(this.db.pragma("busy_timeout", { simple: true }));
  }

  set busyTimeoutMs(ms: number) {
    this.db.pragma(`busy_timeout = ${ms}`);
  }
}

function checkFormat(db: Database, file: string): void {
  const inspect = db.transaction(() => ({
    version: formatVersionOf(db),
    ours: db.pragma("application_id", { simple: true }) === APPLICATION_ID,
    empty: db.prepare("SELECT 1 FROM sqlite_schema").get() === undefined,
  }));
  const { version, ours, empty } = inspect();
  if (!ours && !(empty && version === 0)) {
    throw new InputError(`${file}: this SQLite file is not a damarena database`);
  }
  if (version > FORMAT_VERSION) {
    throw new InputError(
      `${file}: a newer damarena wrote this database (format ${version}; ` +
        `this one reads up to ${FORMAT_VERSION}); upgrade to open it`,
    );
  }
}

function connect(source: string | Buffer, file: string): Database {
  const db = openSqlite(source, { timeout: LOCK_WAIT_MS });
  try {
    checkFormat(db, file);
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** Opens a copy in memory, for a read-only folder. In WAL mode, even reading needs to create files there. */
function inMemory(file: string): Database {
  const bytes = readFileSync(file);
  // Switch the copy out of WAL mode. Header bytes 18 and 19 select the journal mode.
  if (bytes.length > 0) bytes.fill(1, 18, 20);
  return connect(bytes, file);
}

function connectToRead(file: string): Database {
  try {
    return connect(resolve(file), file);
  } catch (error) {
    if (!isUnwritable(error) || existsSync(`${realpathSync(file)}-wal`)) throw error;
  }
  if (statSync(file).size < COPIED_BYTES) return inMemory(file);
  // Without a write-ahead log nobody is writing, so the file can be opened as immutable, which
  // creates no files.
  return connect(`${pathToFileURL(file).href}?immutable=1`, file);
}

function openToRead(file: string): Database {
  const db = connectToRead(file);
  if (formatVersionOf(db) < FORMAT_VERSION) standInForNewTables(db);
  return db;
}

function useWriteAheadLog(db: Database): void {
  // Retry in a loop, because SQLite does not wait for this lock. Another process may be creating
  // the same database.
  for (const deadline = performance.now() + LOCK_WAIT_MS; ;) {
    try {
      db.pragma("journal_mode = WAL");
      return;
    } catch (error) {
      if (!isLocked(error) || performance.now() > deadline) throw error;
    }
  }
}

function prepareToWrite(store: Store, onWarning: Warn): void {
  const { db, file } = store;
  if (statSync(file).size < CHECKED_BYTES) checkIntegrity(store, "quick_check");
  // A game takes about 2 KB. A default 4 KB page would often hold only one, and be half empty.
  db.pragma("page_size = 8192");
  useWriteAheadLog(db);
  db.pragma("synchronous = FULL");
  // On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore this.
  db.pragma("fullfsync = ON");
  db.pragma("foreign_keys = ON");
  if (formatVersionOf(db) < FORMAT_VERSION) upgrade(db, file, onWarning);
}

function checkPath(file: string, access: Access): void {
  if (existsSync(file)) {
    if (!statSync(file).isFile()) throw new InputError(`${file}: a database must be a plain file`);
    // SQLite lets root write to any file, so check the read-only permission ourselves.
    if (access !== "read" && (statSync(file).mode & 0o222) === 0) {
      throw new InputError(
        `${file}: the database is read-only; make it writable, or choose another`,
      );
    }
    return;
  }
  if (access !== "create") {
    throw new InputError(`${file}: no database here; play a match first, or name one with --db`);
  }
  try {
    mkdirSync(dirname(file), { recursive: true });
  } catch (error) {
    throw new InputError(`${file}: cannot create its folder: ${causeOf(error)}`);
  }
}

function realPathOf(file: string): string {
  return existsSync(file) ? realpathSync(file) : join(realpathSync(dirname(file)), basename(file));
}

export interface OpenStore {
  readonly store: Store;
  close(): void;
}

/**
 * Opens a database for a caller that cannot use `withStore`. The caller must close the store, and
 * translate errors with `explained`.
 */
export function openStore(file: string, access: Access, onWarning?: Warn): OpenStore {
  checkPath(file, access);
  const machineLock = lockToMachine(realPathOf(file), file);
  let db: Database | undefined;
  const close = (): void => {
    db?.close();
    machineLock?.release();
  };
  try {
    db = access === "read" ? openToRead(file) : connect(resolve(file), file);
    // Limit the page cache to 4 MB. The default of 16 MB is no faster.
    db.pragma("cache_size = -4096");
    const store = new Store(db, file);
    if (access === "read") db.pragma("query_only = ON");
    else prepareToWrite(store, onWarning ?? ((message) => process.emitWarning(message)));
    return { store, close };
  } catch (error) {
    close();
    throw error;
  }
}

/**
 * Opens a database while `use` runs, and translates SQLite's errors for the user. An upgrade is
 * reported to `onWarning`, or by default as a process warning.
 */
export async function withStore<T>(
  file: string,
  access: Access,
  use: (store: Store) => T | Promise<T>,
  onWarning?: Warn,
): Promise<T> {
  let opened: OpenStore | undefined;
  try {
    opened = openStore(file, access, onWarning);
    return await use(opened.store);
  } catch (error) {
    throw explained(error, file);
  } finally {
    opened?.close();
  }
}

/** Like `withStore`, for reading items one at a time. The database is closed however the loop ends. */
export function* streamFromStore<T>(
  file: string,
  items: (store: Store) => Iterable<T>,
): Generator<T> {
  let opened: OpenStore | undefined;
  try {
    opened = openStore(file, "read");
    yield* items(opened.store);
  } catch (error) {
    throw explained(error, file);
  } finally {
    opened?.close();
  }
}
