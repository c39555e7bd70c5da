import type { Reason, Termination } from "../game/ending.js";
import { endOfDay, startOfDay } from "../input/days.js";
import type { Result } from "../notation/pdn-tags.js";
import type { Variant } from "../rules/variant.js";
import type { Store } from "./store.js";

/**
 * A game is `waiting` until every earlier pair of its pairing is in. It is then `counted`, unless
 * its pair repeats an earlier game (`replay`) or the pairing has been decided (`surplus`).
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

export const GAME_COLUMNS = `run, pairing, number, standing, white, black, result, termination, reason,
  date, variant, plies, opening_plies AS openingPlies, fen, moves, searches, detail, worker,
  time_factor AS timeFactor, tags, notes`;

export type GameKey = Pick<StoredGame, "run" | "pairing" | "number">;

/** The values of `GAME_COLUMNS`. The driver makes such a list in half the time of an object. */
type GameRow = ValuesOf<
  [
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
  ]
>;
type ValuesOf<Keys extends (keyof StoredGame)[]> = {
  [Index in keyof Keys]: StoredGame[Keys[Index]];
};

function* gamesIn(rows: Iterable<GameRow>): Generator<StoredGame> {
  for (const row of rows) {
    yield {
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
    };
  }
}

export function insertGame(store: Store, game: StoredGame, fingerprint: bigint): void {
  store
    .sql(
      `INSERT INTO games (run, pairing, number, standing, white, black, result, termination, reason,
         date, variant, plies, opening_plies, fen, moves, searches, detail, worker, time_factor,
         tags, notes, fingerprint, seen_before)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?,
         EXISTS (SELECT 1 FROM games WHERE fingerprint = ?))`,
    )
    .run(
      game.run,
      game.pairing,
      game.number,
      game.standing,
      game.white,
      game.black,
      game.result,
      game.termination,
      game.reason,
      game.date,
      game.variant,
      game.plies,
      game.openingPlies,
      game.fen,
      game.moves,
      game.searches,
      game.detail,
      game.worker,
      game.timeFactor,
      game.tags,
      game.notes,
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

/** Whether an earlier pair of the same pairing holds the same game. */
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

/** How users choose among stored games. A game must pass every field, and any one value of a list. */
export interface GameFilter {
  /** A player's name, for every version of it, or `name@identity` for one. */
  readonly engine?: string | readonly string[];
  readonly result?: Result | readonly Result[];
  readonly termination?: Termination | readonly Termination[];
  /** Only games lost by misbehaviour. */
  readonly forfeits?: boolean;
  /** Local days as `YYYY-MM-DD`, both included. */
  readonly since?: string;
  readonly until?: string;
  /** Also the games that are waiting, replays or surplus. */
  readonly uncounted?: boolean;
}

/** A filter whose names have been looked up. */
export interface GameQuery extends Omit<GameFilter, "engine"> {
  /** Only games in which one of these players took part. */
  readonly players?: readonly number[];
  /** Also the forfeits that are not counted. Asking for forfeits or for a termination implies it. */
  readonly everyForfeit?: boolean;
  /** Leaves `searches` as `null`, which is quicker to read. */
  readonly withoutSearches?: boolean;
}

/** A place in a run's schedule. */
export type Place = readonly [pairing: number, number: number];

const BEFORE_ALL: Place = [-1, 0];
const AFTER_ALL: Place = [Number.MAX_SAFE_INTEGER, 0];

/** The place so many games later, found from the index alone, or `undefined` if the run ends first. */
export function placeAfter(
  store: Store,
  run: number,
  after: Place | undefined,
  games: number,
): Place | undefined {
  const row = store
    .sql<GameKey>(
      `SELECT pairing, number FROM games INDEXED BY games_in_order
       WHERE run = ? AND (pairing, number) > (?, ?) ORDER BY pairing, number LIMIT 1 OFFSET ?`,
    )
    .get(run, ...(after ?? BEFORE_ALL), games - 1);
  return row && [row.pairing, row.number];
}

function jsonList(values: unknown): string | null {
  return values === undefined ? null : JSON.stringify([values].flat());
}

/** A run's games in schedule order, read one at a time: those after one place, up to and including another. */
export function gamesOf(
  store: Store,
  run: number,
  filter: GameQuery = {},
  after = BEFORE_ALL,
  last = AFTER_ALL,
): Iterable<StoredGame> {
  const { termination = null, since = null, until = null } = filter;
  // A search for forfeits includes uncounted games, as the forfeit that stopped a run is often one.
  const everyForfeit = filter.everyForfeit ?? (filter.forfeits === true || termination !== null);
  const columns =
    filter.withoutSearches === true ? GAME_COLUMNS.replace("searches", "NULL") : GAME_COLUMNS;
  const rows = store
    .sql<GameRow>(
      `SELECT ${columns} FROM games INDEXED BY games_in_order
       WHERE run = :run AND (pairing, number) > (?, ?) AND (pairing, number) <= (?, ?)
         AND (:uncounted OR standing = 'counted'
              OR (:everyForfeit AND termination NOT IN ('normal', 'adjudication')))
         AND (:players IS NULL OR white IN (SELECT value FROM json_each(:players))
                               OR black IN (SELECT value FROM json_each(:players)))
         AND (:result IS NULL OR result IN (SELECT value FROM json_each(:result)))
         AND (:termination IS NULL OR termination IN (SELECT value FROM json_each(:termination)))
         AND (NOT :forfeits OR termination NOT IN ('normal', 'adjudication'))
         -- An imported game has a day, and a played one a moment in UTC.
         AND (:since IS NULL OR date >= iif(length(date) = 10, :since, :firstMoment))
         AND (:until IS NULL OR date <= iif(length(date) = 10, :until, :lastMoment))
       ORDER BY pairing, number`,
    )
    .raw()
    .iterate(...after, ...last, {
      run,
      uncounted: filter.uncounted === true ? 1 : 0,
      everyForfeit: everyForfeit ? 1 : 0,
      forfeits: filter.forfeits === true ? 1 : 0,
      players: jsonList(filter.players),
      result: jsonList(filter.result),
      termination: jsonList(filter.termination),
      since,
      until,
      firstMoment: since && startOfDay(since),
      lastMoment: until && endOfDay(until),
    });
  return gamesIn(rows);
}

export function findGame(store: Store, { run, pairing, number }: GameKey): StoredGame | undefined {
  return store
    .sql<StoredGame>(
      `SELECT ${GAME_COLUMNS} FROM games WHERE run = ? AND pairing = ? AND number = ?`,
    )
    .get(run, pairing, number);
}

export type RepeatedPair = GameKey & {
  /** Each game's result, and whether it is a replay. The first has the pairing's first engine as White. */
  readonly results: readonly (readonly [Result, boolean])[];
};

/** The counted pairs with a game that the same players have counted earlier in another of these runs. */
export function repeatedPairs(store: Store, runs: readonly number[]): RepeatedPair[] {
  const repeats = store
    .sql<GameKey>(
      `WITH chosen AS (SELECT value FROM json_each(?))
       SELECT run, pairing, number FROM games AS game INDEXED BY games_seen_before
       WHERE run IN chosen AND seen_before = 1 AND standing = 'counted' AND EXISTS (
         SELECT 1 FROM games AS earlier INDEXED BY games_by_fingerprint
         WHERE fingerprint = game.fingerprint AND id < game.id AND run <> game.run AND +run IN chosen
           AND standing = 'counted' AND white = game.white AND black = game.black)`,
    )
    .all(JSON.stringify(runs));

  const resultOf = store.sql<{ result: Result }>(
    "SELECT result FROM games WHERE run = ? AND pairing = ? AND number = ?",
  );
  const repeated = new Set(
    repeats.map(({ run, pairing, number }) => `${run} ${pairing} ${number}`),
  );
  return repeats
    .filter(
      ({ run, pairing, number }) =>
        number % 2 === 0 || !repeated.has(`${run} ${pairing} ${number - 1}`),
    )
    .map(({ run, pairing, number }) => {
      const first = number - (number % 2);
      const results = [first, first + 1].map(
        (game) =>
          [
            resultOf.get(run, pairing, game)?.result ?? "*",
            repeated.has(`${run} ${pairing} ${game}`),
          ] as const,
      );
      return { run, pairing, number: first, results };
    });
}
