import { randomUUID } from "node:crypto";
import { parseGameId } from "../game/game-id.js";
import { unknownName } from "../input/suggestions.js";
import { InputError, quoted } from "../system/errors.js";
import { isRunLocked } from "./run-lock.js";
import type { RunSettings } from "./settings.js";
import type { Store } from "./store.js";

export type RunStatus = "running" | "finished" | "interrupted" | "failed";

/** Why a run failed: too many forfeits (`--max-fault-rate`), the database, or another error. */
export type RunFailure = "forfeits" | "database" | "other";

export interface Run<Settings extends RunSettings = RunSettings> {
  readonly id: number;
  readonly uid: string;
  readonly name: string | null;
  readonly note: string | null;
  readonly status: RunStatus;
  /** If the run failed, `error` is the message for the user, and `failure` is the kind of error. */
  readonly error: string | null;
  readonly failure: RunFailure | null;
  readonly started: string;
  readonly seconds: number;
  readonly games: number;
  readonly plies: number;
  readonly settings: Settings;
}

const SELECT_RUNS = `SELECT *, iif(status = 'failed',
  ifnull((SELECT kind FROM failures WHERE run = id), 'other'), NULL) AS failure FROM runs`;

function selectRuns(store: Store, clauses: string, ...values: readonly unknown[]): Run[] {
  return store.rows<Run>("settings", `${SELECT_RUNS} ${clauses}`, ...values).map((row) => {
    // A run that is marked as running but is not locked was killed.
    const killed = row.status === "running" && !isRunLocked(store, row.id);
    return store.visible<Run>("run", killed ? { ...row, status: "interrupted" } : row);
  });
}

export function allRuns(store: Store): Run[] {
  return selectRuns(store, "ORDER BY id");
}

export function latestRuns(store: Store, before: number, count: number): Run[] {
  return selectRuns(store, "WHERE id < ? ORDER BY id DESC LIMIT ?", before, count);
}

function runNames(store: Store): string[] {
  return store.sql<string>("SELECT name FROM runs WHERE name IS NOT NULL").pluck().all();
}

function isNumber(reference: string): boolean {
  return /^\d+$/.test(reference);
}

/** Finds a run by its number or name. Without `reference`, it returns the latest run. */
export function findRun(store: Store, reference?: string | number): Run {
  const latest = store.value<number>("SELECT id FROM runs ORDER BY id DESC LIMIT 1");
  if (latest === undefined) throw new InputError(`${store.file}: no runs yet; play a match first`);

  const wanted = String(reference ?? latest);
  const [run] = isNumber(wanted)
    ? selectRuns(store, "WHERE id = ?", Number(wanted))
    : selectRuns(store, "WHERE name = ?", wanted);
  if (run !== undefined) return run;
  if (parseGameId(wanted) !== undefined)
    throw new InputError(`${quoted(wanted)} names one game, but a whole run is needed here`);
  const message = isNumber(wanted)
    ? `no run ${wanted}; the latest is ${latest}`
    : unknownName("run", wanted, runNames(store));
  throw new InputError(`${store.file}: ${message}`);
}

/** Returns the named runs without duplicates, or the latest run if none is named. */
export function findRuns(store: Store, references: readonly string[]): Run[] {
  const runs =
    references.length === 0 ? [findRun(store)] : references.map((run) => findRun(store, run));
  return [...new Map(runs.map((run) => [run.id, run])).values()];
}

/** Finds a run by uid. If a merge left two copies, it returns the one that was in this database first. */
export function runWithUid(store: Store, uid: string): Run | undefined {
  return selectRuns(store, "WHERE uid = ? ORDER BY id LIMIT 1", uid)[0];
}

export function runNamed(store: Store, name: string): number | undefined {
  return store.value<number>("SELECT id FROM runs WHERE name = ?", name);
}

/** Returns `name` if no run has it, or else the first free one of `name (2)`, `name (3)`… */
export function freeRunName(store: Store, name: string): string {
  let free = name;
  for (let copy = 2; runNamed(store, free) !== undefined; copy++) free = `${name} (${copy})`;
  return free;
}

export function checkName(store: Store, name: string, run?: number): void {
  if (isNumber(name)) {
    throw new InputError(
      `the name ${quoted(name)} would be taken for a run's number; add a letter`,
    );
  }
  const holder = runNamed(store, name);
  if (holder !== undefined && holder !== run) {
    throw new InputError(`run ${holder} is already called ${quoted(name)}; choose another name`);
  }
}

export function insertRun<Settings extends RunSettings>(
  store: Store,
  fields: Pick<Run<Settings>, "settings" | "name" | "note"> & Partial<Run<Settings>>,
): Run<Settings> {
  if (fields.name !== null) checkName(store, fields.name);
  const fresh = {
    uid: randomUUID(),
    started: new Date().toISOString(),
    error: null,
    failure: null,
  };
  const run = { ...fresh, status: "running" as const, seconds: 0, games: 0, plies: 0, ...fields };
  const { lastInsertRowid } = store
    .sql(
      `INSERT INTO runs (uid, name, note, status, error, started, seconds, games, plies, settings)
       VALUES (:uid, :name, :note, :status, :error, :started, :seconds, :games, :plies, :settings)`,
    )
    .run({ ...run, settings: JSON.stringify(run.settings) });
  return { ...run, id: Number(lastInsertRowid) };
}

/** Saves the fields that change during play. It leaves the name and note, which the user may edit meanwhile. */
export function saveProgress(store: Store, run: Run): void {
  store
    .sql(
      `UPDATE runs SET status = :status, error = :error, seconds = :seconds, games = :games,
         plies = :plies, settings = :settings WHERE id = :id`,
    )
    .run({ ...run, settings: JSON.stringify(run.settings) });
  if (run.failure !== null)
    store.sql("INSERT OR REPLACE INTO failures VALUES (?, ?)").run(run.id, run.failure);
}

export function renameRun(store: Store, run: number, name: string): void {
  store.write(() => {
    checkName(store, name, run);
    store.sql("UPDATE runs SET name = ? WHERE id = ?").run(name, run);
  });
}

export function annotateRun(store: Store, run: number, note: string | null): void {
  store.sql("UPDATE runs SET note = ? WHERE id = ?").run(note, run);
}
