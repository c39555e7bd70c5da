import type { Variant } from "../rules/variant.js";
import { insertGame, type StoredGame } from "./games.js";
import { playerId } from "./players.js";
import type { Run } from "./runs.js";
import { isPlayed } from "./settings.js";
import type { Store } from "./store.js";

export interface ImportedScore extends Pick<StoredGame, "variant" | "white" | "black" | "result"> {
  readonly games: number;
}

/**
 * SQL that computes a game's fingerprint in the current format. `db merge` needs it to read a file
 * from before the fifth migration without upgrading that file.
 */
export const CURRENT_FINGERPRINT = `iif(variant = 'international' AND tags LIKE '%["Variant",%',
  ifnull(tagged_fingerprint(tags, games.moves, fen), fingerprint), fingerprint)`;

export function isImported(store: Store, fingerprint: bigint): boolean {
  return store.sql("SELECT 1 FROM games WHERE fingerprint = ?").get(fingerprint) !== undefined;
}

/** Adds games to an import, in one transaction. Their totals are stored by `finish`. */
export class ImportedGames {
  private readonly players = new Map<string, number>();
  private readonly scores = new Map<string, { game: StoredGame; games: number }>();

  constructor(private readonly store: Store) {}

  /** Returns the id of the player with this name, creating the player if needed. */
  player(name: string): number {
    let id = this.players.get(name);
    if (id === undefined)
      this.players.set(name, (id = playerId(this.store, { name, identity: null })));
    return id;
  }

  insert(game: StoredGame, fingerprint: bigint): void {
    insertGame(this.store, game, fingerprint);
    const key = `${game.run} ${game.variant} ${game.white} ${game.black} ${game.result}`;
    const score = this.scores.get(key);
    if (score === undefined) this.scores.set(key, { game, games: 1 });
    else score.games++;
  }

  finish(): void {
    const addScore = this.store.sql(
      `INSERT INTO imported_scores VALUES (?, ?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET games = games + excluded.games`,
    );
    for (const { game, games } of this.scores.values())
      addScore.run(game.run, game.variant, game.white, game.black, game.result, games);
  }
}

export function importedScores(store: Store, run: number): ImportedScore[] {
  return store
    .sql<ImportedScore>(
      "SELECT variant, white, black, result, games FROM imported_scores WHERE run = ?",
    )
    .all(run);
}

/**
 * Like `importedScores`, but counts only forfeits. Human players often lose on time, so a loss on
 * time is a forfeit only if the game has engine search data.
 */
export function importedForfeits(store: Store, run: number): ImportedScore[] {
  return store
    .sql<ImportedScore>(
      `SELECT variant, white, black, result, count(*) AS games FROM games
       WHERE run = ? AND termination NOT IN ('normal', 'adjudication') AND result IN ('2-0', '0-2')
         AND (termination <> 'time forfeit' OR searches IS NOT NULL)
       GROUP BY variant, white, black, result`,
    )
    .all(run);
}

/** Returns the variants of a run's games, with duplicates. Only an import can have several. */
export function variantsOf(store: Store, { id, settings }: Run): Variant[] {
  return isPlayed(settings)
    ? [settings.variant]
    : importedScores(store, id).map(({ variant }) => variant);
}
