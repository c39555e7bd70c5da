// What a job has left in its folder, read without damarena's own queries.

import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import type { Database } from "better-sqlite3";
import { openSqlite } from "../../src/store/sqlite.js";

export const DATABASE = "results/damarena.sqlite";

export interface Game {
  readonly standing: string;
  readonly reason: string;
  /** Its players, moves and result. */
  readonly play: string;
}

export interface Run {
  readonly id: number;
  readonly status: string;
  /** Its counted games: the rows, its own total, and the sum of its tallies. */
  readonly rows: number;
  readonly total: number;
  readonly tallied: number;
}

export interface State {
  /** What SQLite finds wrong with the file. */
  readonly damage: readonly string[];
  /** The runs that play games. Fits are left out. */
  readonly runs: readonly Run[];
  /** By their run's place among `runs`, their pairing and their number. */
  readonly games: ReadonlyMap<string, Game>;
  /** The numbers of the fits. */
  readonly fits: readonly number[];
  /** The number of jobs that have a run. */
  readonly jobs: number;
  readonly doubled: readonly string[];
  /** All that follows from the games, a line each: scores, checkpoints, steps, verdicts and tuned engines. */
  readonly totals: readonly string[];
}

export const EMPTY: State = {
  damage: [],
  runs: [],
  fits: [],
  jobs: 0,
  games: new Map(),
  doubled: [],
  totals: [],
};

const PLAYED = `WITH played AS (
  SELECT id AS run, status, games AS total, row_number() OVER (ORDER BY id) AS place
  FROM runs WHERE settings ->> 'kind' <> 'texel')`;

const RUNS = `${PLAYED}
  SELECT run AS id, status, total,
    (SELECT count(*) FROM games WHERE run = played.run AND standing = 'counted') AS rows,
    (SELECT total((tally ->> 'wins') + (tally ->> 'draws') + (tally ->> 'losses'))
     FROM pairings WHERE run = played.run) AS tallied
  FROM played ORDER BY place`;

const GAMES = `${PLAYED}
  SELECT format('game %d of pairing %d in run %d', number, pairing, place) AS key, standing, reason,
    json_array(w.name, b.name, fen, moves, result, reason) AS play
  FROM games JOIN played USING (run) JOIN players w ON w.id = white JOIN players b ON b.id = black`;

// The times in `effort` differ in each run, and so do the games in flight when a test is decided.
const TOTALS = `${PLAYED}
  SELECT json_array(place, pairing, json_remove(tally, '$.effort', '$.stored', '$.workers'))
  FROM pairings JOIN played USING (run)
  UNION ALL SELECT json_array(place, pairing, pairs, pentanomial, llr)
  FROM checkpoints JOIN played USING (run)
  UNION ALL SELECT json_array(place, step, figures) FROM steps JOIN played USING (run)`;

const JOBS = `SELECT json_array(kind, jobs.name, state, verdict)
  FROM jobs LEFT JOIN submissions ON job = id`;

function stateOf(db: Database): State {
  const column = (sql: string): string[] => db.prepare(sql).pluck().all().map(String);
  const damage = [
    ...column("PRAGMA integrity_check").filter((finding) => finding !== "ok"),
    ...column("PRAGMA foreign_key_check").map((table) => `a row of ${table} has no parent`),
  ];
  if (damage.length > 0 || column("SELECT name FROM sqlite_schema").length === 0)
    return { ...EMPTY, damage };

  const games = new Map<string, Game>();
  const doubled: string[] = [];
  for (const { key, ...game } of db.prepare<[], Game & { key: string }>(GAMES).iterate()) {
    if (games.has(key)) doubled.push(key);
    games.set(key, game);
  }
  const totals = [...column(TOTALS), ...column(JOBS)];
  const jobs = column("SELECT DISTINCT job FROM job_steps WHERE run IS NOT NULL").length;
  const fits = column("SELECT id FROM runs WHERE settings ->> 'kind' = 'texel'").map(Number);
  return { damage, fits, jobs, runs: db.prepare<[], Run>(RUNS).all(), games, doubled, totals };
}

function stateIn(file: string): State {
  if (!existsSync(file)) return EMPTY;
  const db = openSqlite(file);
  try {
    return db.transaction(() => stateOf(db))();
  } finally {
    db.close();
  }
}

export function liveState(folder: string): State {
  return stateIn(join(folder, DATABASE));
}

function enginesIn(folder: string): string[] {
  const engines = join(folder, "engines");
  const names = existsSync(engines)
    ? readdirSync(engines, { recursive: true, encoding: "utf8" })
    : [];
  return names.flatMap((name) => {
    const bytes = (): Buffer => readFileSync(join(engines, name));
    if (name.endsWith(".toml")) return JSON.stringify([name, bytes().toString()]);
    if (basename(name) !== "weights.bin") return [];
    return JSON.stringify([name, createHash("sha256").update(bytes()).digest("hex")]);
  });
}

/** Reads a copy, because opening the file would do the recovery that is damarena's to do. */
export function stateAfterExit(folder: string): State {
  const scratch = mkdtempSync(join(folder, "copy-"));
  for (const suffix of ["", "-wal", "-journal"]) {
    const file = join(folder, DATABASE + suffix);
    if (existsSync(file)) copyFileSync(file, join(scratch, `db${suffix}`));
  }
  try {
    const state = stateIn(join(scratch, "db"));
    return { ...state, totals: [...state.totals, ...enginesIn(folder)] };
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
