import type { GameKey } from "../games.js";
import type { Store } from "../store.js";
import { isReviewedBy, saveReview, type Judge } from "./reviews.js";

type Row = GameKey & Judge & { moves: string; fingerprint: string; imported: number };

/**
 * Adds the reviews that `target` lacks. `runs` gives each run's number there. An imported game is
 * found by its fingerprint, since it may be there from another import.
 */
export function mergeReviews(
  target: Store,
  source: Store,
  runs: ReadonlyMap<number, number | null>,
): void {
  const rows = source.sql<Row>(
    `SELECT run, pairing, number, judge AS name, identity, search_limit AS "limit", reviews.moves,
       CAST(fingerprint AS TEXT) AS fingerprint, tags IS NOT NULL AS imported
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
