import type { Database } from "better-sqlite3";
import { APPLICATION_ID } from "../system/sqlite.js";

/**
 * Migration n upgrades format version n to n + 1. A new database runs all of them. Never change a
 * released migration. SQLite keeps the SQL comments, so users can read them in the sqlite3 shell.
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
INSERT INTO failures SELECT id, 'forfeits' FROM runs WHERE instr(error, 'that --max-fault-rate allows') > 0;

-- Release 0.1.0 stored a game as international if it did not know the name in its Variant tag.
UPDATE games SET fingerprint = ifnull(tagged_fingerprint(tags, moves, fen), fingerprint)
WHERE variant = 'international' AND tags LIKE '%["Variant",%';

CREATE TABLE jobs (
  id       INTEGER PRIMARY KEY AUTOINCREMENT,
  uid      TEXT NOT NULL, -- recognises the job in another database
  kind     TEXT NOT NULL,
  name     TEXT,
  request  TEXT,          -- commands with the same kind and request continue the same job
  spec     TEXT NOT NULL, -- JSON: what the job is to do
  state    TEXT NOT NULL, -- as for a run; in a lab also waiting, paused or cancelled
  priority INTEGER NOT NULL DEFAULT 0,
  owner    INTEGER REFERENCES tokens, -- who submitted it to the lab
  failure  TEXT,
  started  TEXT NOT NULL,
  ended    TEXT
) STRICT;
CREATE INDEX jobs_by_request ON jobs (request);
CREATE INDEX jobs_by_uid ON jobs (uid);

CREATE TABLE job_steps (
  job    INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
  key    TEXT NOT NULL,
  run    INTEGER REFERENCES runs ON DELETE SET NULL,
  result TEXT, -- JSON
  PRIMARY KEY (job, key)
) STRICT;
CREATE INDEX job_steps_by_run ON job_steps (run);

CREATE INDEX jobs_in_turn ON jobs (priority DESC, id, state, owner) WHERE ended IS NULL AND owner IS NOT NULL;
CREATE INDEX jobs_by_start ON jobs (started) WHERE kind <> 'play' AND owner IS NULL;
CREATE INDEX jobs_by_end ON jobs (ended) WHERE ended IS NOT NULL AND owner IS NOT NULL;

CREATE TABLE submissions (
  test    INTEGER PRIMARY KEY, -- the number of a lab's test
  job     INTEGER NOT NULL UNIQUE REFERENCES jobs,
  name    TEXT NOT NULL,
  commits TEXT NOT NULL, -- JSON: the commit that each branch stood for
  file    TEXT NOT NULL, -- as it was submitted
  verdict TEXT           -- passed or failed, if the job has finished with either
) STRICT;

CREATE TABLE submission_events (
  test  INTEGER NOT NULL REFERENCES submissions,
  token INTEGER NOT NULL REFERENCES tokens,
  date  TEXT NOT NULL,
  event TEXT NOT NULL -- what the token's owner did, such as "paused"
) STRICT;
CREATE INDEX submission_events_by_test ON submission_events (test);

-- Training jobs keep their numbers. Their settings were not stored.
INSERT INTO jobs (id, uid, kind, name, request, spec, state, failure, started)
SELECT id, uid, 'rounds', name, name, json_object('rounds', planned_rounds), status, error, started
FROM trainings;

INSERT INTO job_steps (job, key, result)
SELECT id, 'start', json_object('engine', engine, 'identity', identity, 'file', file, 'trainer', trainer)
FROM trainings;

-- A training job of 0.1.0 had no record, and was known by the name of its first run.
INSERT INTO jobs (uid, kind, name, request, spec, state, started)
SELECT uid, 'rounds', stem, stem, '{"rounds":1}', 'finished', started
FROM (SELECT *, substr(name, 1, length(name) - 8) AS stem FROM runs
      WHERE name GLOB '?*-1-games' AND settings ->> 'kind' = 'selfplay')
WHERE stem NOT IN (SELECT name FROM trainings) AND id NOT IN (SELECT games FROM rounds WHERE games IS NOT NULL);

INSERT OR IGNORE INTO job_steps (job, key, result)
SELECT jobs.id, 'start',
  json_object('engine', players.name, 'identity', identity, 'file', players.name, 'trainer', 'fit')
FROM jobs JOIN runs USING (uid) JOIN seats ON run = runs.id AND seat = 0 JOIN players ON players.id = player;

INSERT INTO job_steps (job, key, run, result)
SELECT training, round || '-' || step, run, result FROM (
  SELECT training, round, 1 AS place, 'games' AS step, games AS run, NULL AS result FROM rounds
  UNION ALL SELECT training, round, 2, 'fit', fit, json_object('losses', json(losses), 'output', output) FROM rounds
  UNION ALL SELECT training, round, 3, 'engine', NULL, json_object('file', file, 'identity', identity) FROM rounds WHERE file IS NOT NULL
  UNION ALL SELECT training, round, 4, 'elo', elo, NULL FROM rounds
  UNION ALL SELECT training, round, 5, 'test', test, NULL FROM rounds
  UNION ALL SELECT training, round, 6, 'verdict', NULL, json_quote(verdict) FROM rounds WHERE verdict IS NOT NULL)
WHERE run IS NOT NULL OR result IS NOT NULL ORDER BY training, round, place;

-- A round found its unfinished runs by their names, and its fit by the file that the fit wrote.
INSERT OR IGNORE INTO job_steps (job, key, run)
SELECT job, round || '-' || step, run FROM (
  SELECT jobs.id AS job, jobs.name AS stem, runs.id AS run, runs.name, step,
    CAST(substr(runs.name, length(jobs.name) + 2) AS INTEGER) AS round
  FROM jobs JOIN runs ON runs.name BETWEEN jobs.name || '-' AND jobs.name || '.'
    JOIN (SELECT 'games' AS step UNION ALL SELECT 'elo' UNION ALL SELECT 'test'))
WHERE name = stem || '-' || round || '-' || step AND round BETWEEN 1 AND 1000
  AND run NOT IN (SELECT run FROM job_steps WHERE run IS NOT NULL)
ORDER BY run;

INSERT INTO job_steps (job, key, run)
SELECT job, CAST(key AS INTEGER) || '-fit', max(runs.id)
FROM job_steps JOIN jobs ON jobs.id = job JOIN runs ON settings ->> 'kind' = 'texel'
  AND replace(settings ->> 'out', char(92), '/') = 'engines/' || jobs.name || '-' || CAST(key AS INTEGER) || '.toml'
WHERE key GLOB '*-games' GROUP BY job, key
ON CONFLICT DO UPDATE SET run = ifnull(run, excluded.run);

INSERT OR IGNORE INTO job_steps (job, key, result)
SELECT job, CAST(key AS INTEGER) || '-engine', json_object('file', settings ->> 'out', 'identity', NULL)
FROM job_steps JOIN runs ON runs.id = run
WHERE key GLOB '*-fit' AND (job, CAST(key AS INTEGER) || '-test') IN (SELECT job, key FROM job_steps);

UPDATE jobs SET state = 'interrupted' WHERE id NOT IN (SELECT id FROM trainings)
  AND id IN (SELECT job FROM job_steps JOIN runs ON runs.id = run WHERE status <> 'finished' AND key NOT GLOB '*-fit');

-- A lab's test becomes a job of stages or of SPSA. A trainer's command is left out of its engines.
INSERT INTO jobs (uid, kind, name, request, spec, state, priority, owner, failure, started, ended)
SELECT uid, iif(spsa IS NULL, 'stages', 'spsa'), name || '-' || id, 'test ' || id,
  iif(spsa IS NULL, stages, json_set(spsa, '$.source', json_object('plan', json(stages), 'ending', '-' || id))),
  CASE state WHEN 'error' THEN 'failed' WHEN 'passed' THEN 'finished' WHEN 'failed' THEN 'finished' ELSE state END,
  priority, token, error, submitted, ended
FROM (SELECT *, plan -> 'spsa' AS spsa,
        json_set(json_remove(plan, '$.uid', '$.commits', '$.spsa'), '$.name', name || '-' || id, '$.fixed', json((
          SELECT json_group_object(key, json_replace(value, '$.file.training.command', json('[]')))
          FROM json_each(plan, '$.fixed')))) AS stages
      FROM tests)
ORDER BY id;

INSERT INTO submissions (test, job, name, commits, file, verdict)
SELECT tests.id, jobs.id, tests.name, plan -> 'commits', file, iif(tests.state IN ('passed', 'failed'), tests.state, NULL)
FROM tests JOIN jobs ON request = 'test ' || tests.id AND owner IS NOT NULL;

INSERT INTO submission_events SELECT * FROM test_events ORDER BY rowid;

INSERT OR IGNORE INTO job_steps (job, key, run)
SELECT job, iif(kind = 'spsa', iif(stage = 1, 'tuning', 'verification'), 'stage' || stage), run FROM (
  SELECT jobs.id AS job, kind, runs.id AS run, CAST(substr(runs.uid, length(jobs.uid) + 2) AS INTEGER) AS stage
  FROM jobs JOIN runs ON runs.uid BETWEEN jobs.uid || '-' AND jobs.uid || '.' WHERE owner IS NOT NULL)
ORDER BY job, stage, run;

UPDATE jobs SET request = NULL WHERE owner IS NOT NULL;
DROP TABLE test_events;
DROP TABLE tests;
DROP TABLE rounds;
DROP TABLE trainings;

-- Each stage held the plan of all the stages. The latest stage gives the job its state.
INSERT INTO jobs (uid, kind, name, request, spec, state, failure, started)
SELECT plan ->> 'uid', 'stages', plan ->> 'name', substr(plan ->> 'uid', 1, 16), plan, status, error, started
FROM (SELECT max(id) AS latest, settings -> '$.stage.plan' AS plan, status, error, started FROM runs
      WHERE settings -> 'stage' IS NOT NULL AND id NOT IN (SELECT run FROM job_steps WHERE run IS NOT NULL)
      GROUP BY settings ->> '$.stage.plan.uid')
ORDER BY latest;

INSERT OR IGNORE INTO job_steps (job, key, run)
SELECT jobs.id, 'stage' || (settings ->> '$.stage.number'), runs.id
FROM runs JOIN jobs ON jobs.uid = settings ->> '$.stage.plan.uid'
WHERE kind = 'stages' ORDER BY runs.id;

-- Every other run, except an import, becomes a job. For the moment its request holds the run's number.
INSERT INTO jobs (uid, kind, name, request, spec, state, failure, started)
SELECT uid, iif(settings ->> 'kind' IN ('spsa', 'texel'), settings ->> 'kind', 'play'), name, 'run ' || id,
  CASE WHEN settings ->> 'kind' <> 'spsa' THEN '{}'
       WHEN settings ->> '$.spsa.verify' IS NULL THEN '{"source":{},"verify":false}'
       ELSE '{"source":{},"verify":true}' END,
  status, error, started
FROM runs
WHERE settings ->> 'kind' <> 'import' AND id NOT IN (SELECT run FROM job_steps WHERE run IS NOT NULL)
ORDER BY id;

INSERT INTO job_steps (job, key, run)
SELECT jobs.id, CASE kind WHEN 'spsa' THEN 'tuning' WHEN 'texel' THEN 'fit' ELSE 'run' END, runs.id
FROM runs JOIN jobs ON request = 'run ' || runs.id WHERE kind IN ('play', 'spsa', 'texel');

-- An SPSA run's verification is the first later match between the engine that it wrote and its own.
INSERT OR IGNORE INTO job_steps (job, key, run)
SELECT step.job, 'verification', test.id
FROM job_steps AS step JOIN runs AS tuning ON tuning.id = step.run
  CROSS JOIN runs AS test JOIN jobs ON request = 'run ' || test.id
  JOIN seats AS tuned ON tuned.run = test.id AND tuned.seat = 0 JOIN players ON players.id = tuned.player
WHERE step.key = 'tuning' AND tuning.settings ->> '$.spsa.verify' IS NOT NULL AND test.id > tuning.id
  AND test.settings ->> '$.book.name' = (tuning.settings ->> '$.book.name') || ' less the tuning''s openings'
  AND instr(replace(tuning.settings ->> '$.spsa.out', char(92), '/'), '/' || players.name || '.toml') > 0
  AND (SELECT definition FROM seats WHERE run = test.id AND seat = 1) =
      (SELECT definition FROM seats WHERE run = tuning.id AND seat = 0)
ORDER BY test.id;

DELETE FROM job_steps WHERE key = 'run' AND run IN (SELECT run FROM job_steps WHERE key = 'verification');
DELETE FROM jobs WHERE kind = 'play' AND id NOT IN (SELECT job FROM job_steps);
UPDATE jobs SET request = NULL WHERE request LIKE 'run %' AND kind IN ('play', 'spsa', 'texel');
UPDATE jobs SET state = 'interrupted' WHERE kind = 'spsa' AND state = 'finished' AND owner IS NULL AND spec ->> 'verify'
  AND id NOT IN (SELECT job FROM job_steps JOIN runs ON runs.id = run WHERE key = 'verification' AND status = 'finished');

-- The runs that these jobs have yet to start keep the default book of their release.
UPDATE jobs SET spec = json_set(spec, '$.defaultBook', 'closed');
`,
];

/** The tables whose rows belong to one run, and have no other foreign key. */
export const TOTALS_TABLES = ["pairings", "checkpoints", "steps", "failures"] as const;

export const FORMAT_VERSION = MIGRATIONS.length;

export function formatVersionOf(db: Database): number {
  return Number(db.pragma("user_version", { simple: true }));
}

/** Captures the name of the table that a migration's SQL statement creates or changes. */
const CHANGED_TABLE =
  /^(?:CREATE TABLE|CREATE (?:UNIQUE )?INDEX \w+ ON|INSERT (?:OR \w+ )?INTO|UPDATE|DELETE FROM) (\w+)/m;

/**
 * Makes an older database readable without upgrading it. The tables that it lacks are created as
 * temporary tables, and filled by the missing migrations. Changes to existing tables are skipped.
 */
export function standInForNewTables(db: Database): void {
  // A temporary table cannot have a foreign key to a table in the database file.
  db.pragma("foreign_keys = OFF");
  const temporary = new Set<string>();
  const fill = db.transaction(() => {
    for (const statement of MIGRATIONS.slice(formatVersionOf(db)).join("").split(/;$/m)) {
      const [start = "", table = ""] = CHANGED_TABLE.exec(statement) ?? [];
      if (start.startsWith("CREATE TABLE")) temporary.add(table);
      if (temporary.has(table)) db.exec(statement.replace(/^CREATE TABLE/m, "CREATE TEMP TABLE"));
    }
  });
  fill.deferred();
}

/** Runs the missing migrations. Call it in a transaction, as another process may be migrating too. */
export function migrate(db: Database): void {
  for (const step of MIGRATIONS.slice(formatVersionOf(db))) db.exec(step);
  db.pragma(`application_id = ${APPLICATION_ID}`);
  db.pragma(`user_version = ${FORMAT_VERSION}`);
}
