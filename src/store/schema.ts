import type { Database } from "better-sqlite3";
import { APPLICATION_ID } from "../system/sqlite.js";

export { APPLICATION_ID };

/**
 * Step n turns format version n into n + 1, and a new database takes all of them. A step that has
 * been released never changes. The comments are kept in the file, for readers in the sqlite3 shell.
 */
const MIGRATIONS: readonly string[] = [
  `
CREATE TABLE assets (
  hash  TEXT PRIMARY KEY, -- SHA-256 of the bytes
  bytes BLOB NOT NULL     -- a kernel or a book, deflated
) STRICT;

CREATE TABLE players (
  id       INTEGER PRIMARY KEY,
  name     TEXT NOT NULL,
  identity TEXT -- NULL for an imported player
) STRICT;
CREATE UNIQUE INDEX players_by_name ON players (name, ifnull(identity, ''));

CREATE TABLE runs (
  id       INTEGER PRIMARY KEY AUTOINCREMENT,
  uid      TEXT NOT NULL, -- recognises the run in another database
  name     TEXT UNIQUE,
  note     TEXT,
  status   TEXT NOT NULL, -- running, finished, interrupted or failed
  error    TEXT,
  started  TEXT NOT NULL,
  seconds  REAL NOT NULL DEFAULT 0,
  games    INTEGER NOT NULL DEFAULT 0, -- counted games
  plies    INTEGER NOT NULL DEFAULT 0,
  settings TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE seats (
  run        INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  seat       INTEGER NOT NULL, -- the order in which the engines were given
  player     INTEGER NOT NULL REFERENCES players,
  definition TEXT NOT NULL,    -- JSON; one player's files may lie elsewhere in each run
  PRIMARY KEY (run, seat)
) STRICT, WITHOUT ROWID;

CREATE TABLE pairings (
  run     INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  pairing INTEGER NOT NULL,
  tally   TEXT NOT NULL, -- JSON: running totals, committed with the games
  PRIMARY KEY (run, pairing)
) STRICT, WITHOUT ROWID;

CREATE TABLE checkpoints (
  run         INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  pairing     INTEGER NOT NULL,
  pairs       INTEGER NOT NULL,
  pentanomial TEXT NOT NULL, -- JSON
  llr         REAL,
  PRIMARY KEY (run, pairing, pairs)
) STRICT, WITHOUT ROWID;

CREATE TABLE steps (
  run     INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  step    INTEGER NOT NULL, -- the pairs of an SPSA run, or the epoch of a fit
  figures TEXT NOT NULL,    -- JSON: each parameter's value, or each loss, by its name
  PRIMARY KEY (run, step)
) STRICT, WITHOUT ROWID;

CREATE TABLE imported_scores (
  run     INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  variant TEXT NOT NULL,
  white   INTEGER NOT NULL REFERENCES players,
  black   INTEGER NOT NULL REFERENCES players,
  result  TEXT NOT NULL,
  games   INTEGER NOT NULL,
  PRIMARY KEY (run, variant, white, black, result)
) STRICT, WITHOUT ROWID;

CREATE TABLE games (
  id            INTEGER PRIMARY KEY,
  run           INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  pairing       INTEGER NOT NULL,
  number        INTEGER NOT NULL, -- in its pairing, from 0; games 2n and 2n + 1 are pair n
  standing      TEXT NOT NULL,    -- counted, waiting, surplus or replay
  white         INTEGER NOT NULL REFERENCES players,
  black         INTEGER NOT NULL REFERENCES players,
  result        TEXT NOT NULL,    -- 2-0, 1-1, 0-2 or *
  termination   TEXT,             -- as in PDN
  reason        TEXT,
  date          TEXT,             -- ISO 8601
  variant       TEXT NOT NULL,
  plies         INTEGER NOT NULL,
  opening_plies INTEGER NOT NULL,
  fingerprint   INTEGER NOT NULL, -- equal for a game and its replay or duplicate
  seen_before   INTEGER NOT NULL, -- 1 if an earlier row had the same fingerprint
  fen           TEXT,             -- NULL for the usual start
  moves         TEXT NOT NULL,    -- bare PDN, the opening included
  searches      BLOB,             -- score, depth, nodes and time of each engine move
  detail        TEXT,             -- the particulars of an adjudication or a forfeit
  worker        TEXT,             -- the machine that played it, in a queued run
  time_factor   REAL,             -- by which that machine stretched the clocks
  tags          TEXT,             -- JSON, for an imported game
  notes         TEXT              -- JSON: its comments and variations
) STRICT;
CREATE UNIQUE INDEX games_in_order ON games (run, pairing, number);
CREATE INDEX games_by_fingerprint ON games (fingerprint, run, pairing, number);
CREATE INDEX games_waiting ON games (run) WHERE standing = 'waiting';
CREATE INDEX games_seen_before ON games (run) WHERE seen_before = 1;
`,
  `
CREATE TABLE trainings (
  id             INTEGER PRIMARY KEY AUTOINCREMENT,
  uid            TEXT NOT NULL,        -- recognises the job in another database
  name           TEXT NOT NULL UNIQUE, -- the start of the names of its runs and engines
  engine         TEXT NOT NULL,        -- the first engine, with its identity and its file
  identity       TEXT NOT NULL,
  file           TEXT NOT NULL,
  trainer        TEXT NOT NULL,        -- fit or command
  planned_rounds INTEGER NOT NULL,
  status         TEXT NOT NULL,        -- as for a run
  error          TEXT,
  started        TEXT NOT NULL
) STRICT;

CREATE TABLE rounds (
  training INTEGER NOT NULL REFERENCES trainings ON DELETE CASCADE,
  round    INTEGER NOT NULL,                           -- from 1
  games    INTEGER REFERENCES runs ON DELETE SET NULL, -- its self-play
  fit      INTEGER REFERENCES runs ON DELETE SET NULL, -- NULL for an outside trainer
  test     INTEGER REFERENCES runs ON DELETE SET NULL, -- against the best engine before it
  elo      INTEGER REFERENCES runs ON DELETE SET NULL, -- against the first engine
  file     TEXT,                                       -- the trained engine, with its identity
  identity TEXT,
  losses   TEXT NOT NULL,                              -- JSON
  output   TEXT,                                       -- the end of an outside trainer's output
  verdict  TEXT,                                       -- passed, failed, inconclusive, forfeits or no-gain
  PRIMARY KEY (training, round)
) STRICT;
`,
  `
CREATE TABLE reviews (
  run          INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  pairing      INTEGER NOT NULL,
  number       INTEGER NOT NULL,
  identity     TEXT NOT NULL,    -- of the engine that judged the game
  search_limit TEXT NOT NULL,    -- such as nodes=100000
  judge        TEXT NOT NULL,    -- that engine's name
  rank         INTEGER NOT NULL, -- of a game's reviews, the highest is shown
  moves        TEXT NOT NULL,    -- JSON: for each ply its score, the best score, and a better line
  PRIMARY KEY (run, pairing, number, identity, search_limit)
) STRICT;
`,
  `
CREATE INDEX runs_by_uid ON runs (uid);

CREATE TABLE tokens (
  id      INTEGER PRIMARY KEY,
  name    TEXT NOT NULL,
  hash    TEXT NOT NULL UNIQUE, -- SHA-256; the token itself is not kept
  created TEXT NOT NULL,
  revoked TEXT
) STRICT;

CREATE TABLE sign_ins (
  hash    TEXT PRIMARY KEY, -- of a browser's cookie
  token   INTEGER NOT NULL REFERENCES tokens,
  expires TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE tests (
  id        INTEGER PRIMARY KEY AUTOINCREMENT,
  uid       TEXT NOT NULL, -- the uid of a stage's run is this, a dash and its number in two digits
  name      TEXT NOT NULL,
  token     INTEGER NOT NULL REFERENCES tokens,
  priority  INTEGER NOT NULL,
  state     TEXT NOT NULL, -- waiting, running, paused, passed, failed, finished, cancelled or error
  error     TEXT,
  submitted TEXT NOT NULL,
  ended     TEXT,          -- NULL while it is waiting, running or paused
  plan      TEXT NOT NULL, -- JSON: its stages, with each branch fixed to a commit
  file      TEXT NOT NULL  -- as it was submitted
) STRICT;
CREATE INDEX tests_in_turn ON tests (priority DESC, id, state, token) WHERE ended IS NULL;
CREATE INDEX tests_by_end ON tests (ended) WHERE ended IS NOT NULL;

CREATE TABLE test_events (
  test  INTEGER NOT NULL REFERENCES tests,
  token INTEGER NOT NULL REFERENCES tokens,
  date  TEXT NOT NULL,
  event TEXT NOT NULL -- what the token's owner did, such as "paused"
) STRICT;
CREATE INDEX test_events_by_test ON test_events (test);
`,
  `
CREATE INDEX games_forfeited ON games (run) WHERE termination NOT IN ('normal', 'adjudication');

CREATE TABLE failures (
  run  INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
  kind TEXT NOT NULL -- of the run's latest failure: forfeits, database or other
) STRICT;
`,
];

/** The tables that belong to a run, and refer to nothing but the run. */
export const TOTALS_TABLES = ["pairings", "checkpoints", "steps", "failures"] as const;

export const FORMAT_VERSION = MIGRATIONS.length;

export function formatVersionOf(db: Database): number {
  return Number(db.pragma("user_version", { simple: true }));
}

/**
 * Lets an older file be read in place, by giving this connection empty tables for those that the
 * file lacks. False if a missing step does more than add tables.
 */
export function standInForNewTables(db: Database): boolean {
  const steps = MIGRATIONS.slice(formatVersionOf(db)).join("");
  if (formatVersionOf(db) === 0 || /^(ALTER|DROP|INSERT|UPDATE|DELETE)\b/m.test(steps))
    return false;
  for (const [, table] of steps.matchAll(/^CREATE TABLE (.*?^\).*?;)/gms))
    db.exec(`CREATE TEMP TABLE ${table}`);
  return true;
}

export function migrate(db: Database): void {
  // The version is read inside the transaction, since another process may be doing the same.
  const steps = db.transaction(() => {
    for (const step of MIGRATIONS.slice(formatVersionOf(db))) db.exec(step);
    db.pragma(`application_id = ${APPLICATION_ID}`);
    db.pragma(`user_version = ${FORMAT_VERSION}`);
  });
  steps.immediate();
}
