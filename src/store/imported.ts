// Games that came from PDN files, and their running totals.

import type { Result } from "../notation/pdn-tags.js";
import type { Variant } from "../rules/variant.js";
import { insertGame, type StoredGame } from "./games.js";
import type { Store } from "./store.js";

export interface ImportedScore {
  readonly variant: Variant;
  readonly white: number;
  readonly black: number;
  readonly result: Result;
  readonly games: number;
}

export function isImported(store: Store, fingerprint: bigint): boolean {
  return store.sql("SELECT 1 FROM games WHERE fingerprint = ?").get(fingerprint) !== undefined;
}

export function insertImported(store: Store, game: StoredGame, fingerprint: bigint): void {
  insertGame(store, game, fingerprint);
  store
    .sql(
      "INSERT INTO imported_scores VALUES (?, ?, ?, ?, ?, 1) ON CONFLICT DO UPDATE SET games = games + 1",
    )
    .run(game.run, game.variant, game.white, game.black, game.result);
}

export function importedScores(store: Store, run: number): ImportedScore[] {
  return store
    .sql<ImportedScore>(
      "SELECT variant, white, black, result, games FROM imported_scores WHERE run = ?",
    )
    .all(run);
}
