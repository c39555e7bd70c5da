import type { Reason } from "../game/ending.js";
import type { Result } from "../notation/pdn-tags.js";
import type { Variant } from "../rules/variant.js";
import { passingGames, type GameQuery } from "./finding/filter.js";
import type { Store } from "./store.js";

/**
 * Whether a stored game is part of the score. A game is `waiting` until every earlier pair of its
 * pairing is stored. It then becomes `counted` (part of the score), unless its pair repeats an
 * earlier game (`replay`) or the pairing is already decided (`surplus`).
 */
export type Standing = "waiting" | "counted" | "replay" | "surplus";

/** A row of `games`, which `schema.ts` describes. */
export interface StoredGame {
  readonly run: number;
  readonly pairing: number;
  readonly number: number;
  readonly standing: Standing;
  readonly white: number;
  readonly black: number;
  readonly result: Result;
  readonly termination: string | null;
  readonly reason: Reason | null;
  readonly date: string | null;
  readonly variant: Variant;
  readonly plies: number;
  readonly openingPlies: number;
  readonly fen: string | null;
  readonly moves: string;
  readonly searches: Uint8Array | null;
  readonly detail: string | null;
  readonly worker: string | null;
  readonly timeFactor: number | null;
  readonly tags: string | null;
  readonly notes: string | null;
}

export type GameKey = Pick<StoredGame, "run" | "pairing" | "number">;

type Field = keyof StoredGame;

/** A row with these fields, as an array. The SQLite driver builds arrays twice as fast as objects. */
export type RowOf<Fields extends readonly Field[]> = {
  [Index in keyof Fields]: StoredGame[Fields[Index]];
};

const FIELDS = [
  "run",
  "pairing",
  "number",
  "standing",
  "white",
  "black",
  "result",
  "termination",
  "reason",
  "date",
  "variant",
  "plies",
  "openingPlies",
  "fen",
  "moves",
  "searches",
  "detail",
  "worker",
  "timeFactor",
  "tags",
  "notes",
] as const;

/** The column of a field such as `openingPlies` is `opening_plies`. */
function columnOf(field: Field): string {
  return field.replace(/[A-Z]/, (capital) => `_${capital.toLowerCase()}`);
}

export const GAME_COLUMNS = FIELDS.map((field) => `${columnOf(field)} AS ${field}`).join();

const INSERT = `INSERT INTO games (${FIELDS.map(columnOf).join()}, fingerprint, seen_before)
  VALUES (${"?, ".repeat(FIELDS.length)} ?, EXISTS (SELECT 1 FROM games WHERE fingerprint = ?))`;

export function insertGame(store: Store, game: StoredGame, fingerprint: bigint): void {
  store.sql(INSERT).run(
    FIELDS.map((field) => game[field]),
    fingerprint,
    fingerprint,
  );
}

export function setStanding(
  store: Store,
  { run, pairing, number }: GameKey,
  standing: Standing,
): void {
  store
    .sql("UPDATE games SET standing = ? WHERE run = ? AND pairing = ? AND number = ?")
    .run(standing, run, pairing, number);
}

/** Whether this game repeats a game from an earlier pair of the same pairing. */
export function isReplay(store: Store, { run, pairing, number }: GameKey): boolean {
  const earlier = store.sql(
    `SELECT 1 FROM games AS game JOIN games AS earlier INDEXED BY games_by_fingerprint
       USING (fingerprint, run, pairing)
     WHERE game.run = ? AND game.pairing = ? AND game.number = ? AND earlier.number < ? LIMIT 1`,
  );
  return earlier.get(run, pairing, number, number - (number % 2)) !== undefined;
}

export function waitingGames(store: Store, run: number): StoredGame[] {
  return store
    .sql<StoredGame>(
      `SELECT ${GAME_COLUMNS} FROM games INDEXED BY games_waiting
       WHERE run = ? AND standing = 'waiting'`,
    )
    .all(run);
}

/** A run's games in schedule order, read one at a time. */
export function* gamesOf(store: Store, run: number, query: GameQuery = {}): Generator<StoredGame> {
  const columns =
    query.withoutSearches === true ? GAME_COLUMNS.replace("searches", "NULL") : GAME_COLUMNS;
  const [games, ...values] = passingGames(run, query);
  const rows = store
    .sql<RowOf<typeof FIELDS>>(`SELECT ${columns} FROM ${games} ORDER BY pairing, number`)
    .raw()
    .iterate(...values);
  for (const row of rows) {
    yield store.visible("game", {
      run: row[0],
      pairing: row[1],
      number: row[2],
      standing: row[3],
      white: row[4],
      black: row[5],
      result: row[6],
      termination: row[7],
      reason: row[8],
      date: row[9],
      variant: row[10],
      plies: row[11],
      openingPlies: row[12],
      fen: row[13],
      moves: row[14],
      searches: row[15],
      detail: row[16],
      worker: row[17],
      timeFactor: row[18],
      tags: row[19],
      notes: row[20],
    });
  }
}

const PLAY_FIELDS = [
  "pairing",
  "number",
  "white",
  "black",
  "result",
  "termination",
  "openingPlies",
  "fen",
  "moves",
  "searches",
] as const;

/** The columns of a game that describe how it was played. */
export type GamePlay = Pick<StoredGame, (typeof PLAY_FIELDS)[number] | "variant" | "tags">;

/**
 * Reads the games that are part of a run's score, starting at `from` and stopping before `to`. The
 * run must not be an import. This reads fewer columns than `gamesOf`, in half the time.
 */
export function* gamePlaysOf(
  store: Store,
  run: number,
  variant: Variant,
  from: readonly [pairing: number, number: number],
  to: typeof from,
): Generator<GamePlay> {
  const rows = store
    .sql<RowOf<typeof PLAY_FIELDS>>(
      `SELECT ${PLAY_FIELDS.map(columnOf).join()}
       FROM games INDEXED BY games_in_order WHERE run = ? AND standing = 'counted'
         AND (pairing, number) >= (?, ?) AND (pairing, number) < (?, ?) ORDER BY pairing, number`,
    )
    .raw()
    .iterate(run, ...from, ...to);
  for (const row of rows) {
    yield {
      pairing: row[0],
      number: row[1],
      white: row[2],
      black: row[3],
      result: row[4],
      termination: row[5],
      openingPlies: row[6],
      fen: row[7],
      moves: row[8],
      searches: row[9],
      variant,
      tags: null,
    };
  }
}

export function findGame(store: Store, { run, pairing, number }: GameKey): StoredGame | undefined {
  const game = store
    .sql<StoredGame>(
      `SELECT ${GAME_COLUMNS} FROM games WHERE run = ? AND pairing = ? AND number = ?`,
    )
    .get(run, pairing, number);
  return game && store.visible("game", game);
}

export type RepeatedPair = GameKey & {
  /**
   * For each game of the pair, its result and whether it repeats an earlier game. In the first
   * game, the pairing's first engine has White.
   */
  readonly results: readonly (readonly [Result, boolean])[];
};

/**
 * The SQL condition that an earlier game has the same players, compared by name or by identity.
 * Identities need no condition, because games with equal fingerprints have equal identities.
 */
const REPEATS = { name: "white = game.white AND black = game.black", identity: "TRUE" };

/** Returns an SQL condition: the game in row `alias` belongs to a pair without a forfeit. */
function inCleanPair(alias: string): string {
  return `NOT EXISTS (SELECT 1 FROM games INDEXED BY games_in_order
    WHERE run = ${alias}.run AND pairing = ${alias}.pairing
      AND number BETWEEN ${alias}.number / 2 * 2 AND ${alias}.number / 2 * 2 + 1
      AND termination NOT IN ('normal', 'adjudication'))`;
}

/**
 * Finds the counted pairs that repeat a counted game from another pair of these runs, with the same
 * players. A single game counts as a pair. Pairs with a forfeit are considered only if
 * `withForfeits` is set.
 */
export function repeatedPairs(
  store: Store,
  runs: readonly number[],
  by: keyof typeof REPEATS,
  withForfeits: boolean,
): RepeatedPair[] {
  const clean = withForfeits ? "TRUE" : `${inCleanPair("game")} AND ${inCleanPair("earlier")}`;
  const repeats = store
    .sql<GameKey>(
      `WITH chosen AS (SELECT value FROM json_each(?))
       SELECT run, pairing, number FROM games AS game INDEXED BY games_seen_before
       WHERE run IN chosen AND seen_before = 1 AND standing = 'counted' AND EXISTS (
         SELECT 1 FROM games AS earlier INDEXED BY games_by_fingerprint
         WHERE fingerprint = game.fingerprint AND id < game.id AND +run IN chosen
           AND standing = 'counted' AND ${REPEATS[by]} AND ${clean}
           AND (run, pairing, number / 2) <> (game.run, game.pairing, game.number / 2))`,
    )
    .all(JSON.stringify(runs));

  const label = ({ run, pairing }: GameKey, number: number): string =>
    `${run} ${pairing} ${number}`;
  const repeated = new Set(repeats.map((game) => label(game, game.number)));
  const resultsOfPair = store.sql<Pick<StoredGame, "number" | "result">>(
    `SELECT number, result FROM games
     WHERE run = ? AND pairing = ? AND number BETWEEN ? AND ? ORDER BY number`,
  );
  return repeats
    .filter((game) => game.number % 2 === 0 || !repeated.has(label(game, game.number - 1)))
    .map((game) => {
      const first = game.number - (game.number % 2);
      const results = resultsOfPair
        .all(game.run, game.pairing, first, first + 1)
        .map(({ number, result }) => [result, repeated.has(label(game, number))] as const);
      return { ...game, number: first, results };
    });
}
