// Reviews of stored games. A game has at most one review for each judging engine and limit.

import type { GameKey } from "./games.js";
import { CURRENT_FINGERPRINT } from "./imported.js";
import type { Store } from "./store.js";

/** The reviewing engine's scores for one move, in hundredths of a man, for the side that moved. */
export interface Judgement {
  /** The score after the move that was played. */
  readonly score: number;
  /**
   * The score after the best move, which is at least `score`. It is absent if the move was forced
   * or got no score.
   */
  readonly best?: number;
  /** If the move was a mistake, the better move and its continuation, as PDN moves. */
  readonly line?: string;
}

export interface Judge {
  readonly name: string;
  readonly identity: string;
  /** The search limit, in the format of `makeLimit`. */
  readonly limit: string;
}

export interface Review extends Judge {
  /** One entry for each ply. It is `null` for a book move, or if the judge gave no score. */
  readonly moves: readonly (Judgement | null)[];
}

const GAME = "run = :run AND pairing = :pairing AND number = :number";
const JUDGE = "identity = :identity AND search_limit = :limit";
const COLUMNS = 'judge AS name, identity, search_limit AS "limit", moves';
const NEXT_RANK = `(SELECT ifnull(max(rank), 0) + 1 FROM reviews WHERE ${GAME})`;

function reviewWhere(store: Store, clauses: string, values: object): Review | undefined {
  const [row] = store.rows<Review>(
    "moves",
    `SELECT ${COLUMNS} FROM reviews WHERE ${clauses}`,
    values,
  );
  return row && store.visible("review", row);
}

/** Stores a review, and makes it the one that is shown for its game. Does nothing if the game was deleted. */
export function saveReview(store: Store, game: GameKey, review: Review): void {
  store
    .sql(
      `INSERT OR REPLACE INTO reviews
       SELECT run, pairing, number, :identity, :limit, :name, ${NEXT_RANK}, :moves
       FROM games WHERE ${GAME}`,
    )
    .run({ ...game, ...review, moves: JSON.stringify(review.moves) });
}

export function reviewBy(store: Store, game: GameKey, judge: Judge): Review | undefined {
  return reviewWhere(store, `${GAME} AND ${JUDGE}`, { ...game, ...judge });
}

export function isReviewedBy(store: Store, game: GameKey, judge: Judge): boolean {
  const query = store.sql(`SELECT 1 FROM reviews WHERE ${GAME} AND ${JUDGE}`);
  return query.get({ ...game, ...judge }) !== undefined;
}

/** Returns the game's most recently requested review, which the game viewer and the export show. */
export function shownReview(store: Store, { run, pairing, number }: GameKey): Review | undefined {
  return reviewWhere(store, `${GAME} ORDER BY rank DESC LIMIT 1`, { run, pairing, number });
}

export function showReview(store: Store, game: GameKey, judge: Judge): void {
  store
    .sql(
      `UPDATE reviews SET rank = ${NEXT_RANK}
       WHERE ${GAME} AND ${JUDGE} AND rank + 1 < ${NEXT_RANK}`,
    )
    .run({ ...game, ...judge });
}

export function hasReviews(store: Store, run: number): boolean {
  return store.sql("SELECT 1 FROM reviews WHERE run = ?").get(run) !== undefined;
}

type MergedRow = GameKey & Judge & { moves: string; fingerprint: string; imported: number };

/**
 * Copies the reviews that `target` lacks. `runs` maps run numbers in `source` to those in `target`.
 * Imported games are matched by fingerprint, because `target` may have them in a different run.
 */
export function mergeReviews(
  target: Store,
  source: Store,
  runs: ReadonlyMap<number, number | null>,
): void {
  const rows = source.sql<MergedRow>(
    `SELECT run, pairing, number, judge AS name, identity, search_limit AS "limit", reviews.moves,
       CAST(${CURRENT_FINGERPRINT} AS TEXT) AS fingerprint, tags IS NOT NULL AS imported
     FROM reviews JOIN games USING (run, pairing, number) ORDER BY run, pairing, number, rank`,
  );
  const twin = target.sql<GameKey>("SELECT run, pairing, number FROM games WHERE fingerprint = ?");
  for (const { run, pairing, number, fingerprint, imported, moves, ...judge } of rows.iterate()) {
    const game =
      imported === 1 ? twin.get(BigInt(fingerprint)) : { run: runs.get(run) ?? 0, pairing, number };
    if (game !== undefined && !isReviewedBy(target, game, judge))
      saveReview(target, game, { ...judge, moves: JSON.parse(moves) });
  }
}
