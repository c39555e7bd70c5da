import type { Player } from "../engines/player.js";
import type { Store } from "./store.js";

/** An engine, or just a name from an imported game. */
export interface NamedPlayer {
  readonly name: string;
  readonly identity: string | null;
}

export interface SeatedPlayer extends Player {
  readonly id: number;
}

/** Returns a player's id, creating the player if needed. */
export function playerId(store: Store, { name, identity }: NamedPlayer): number {
  const query = "SELECT id FROM players WHERE name = ? AND ifnull(identity, '') = ?";
  const known = store.value<number>(query, name, identity ?? "");
  if (known !== undefined) return known;
  const insert = store.sql("INSERT INTO players (name, identity) VALUES (?, ?)");
  return Number(insert.run(name, identity).lastInsertRowid);
}

export function seatPlayers(store: Store, run: number, players: readonly Player[]): SeatedPlayer[] {
  return players.map((player, seat) => {
    const id = playerId(store, player);
    store
      .sql("INSERT INTO seats (run, seat, player, definition) VALUES (?, ?, ?, ?)")
      .run(run, seat, id, JSON.stringify(player.definition));
    return { ...player, id };
  });
}

/** A run's engines, in the order in which they were given. */
export function seatsOf(store: Store, run: number): SeatedPlayer[] {
  const query = `SELECT players.*, definition FROM seats JOIN players ON id = player
    WHERE run = ? ORDER BY seat`;
  return store
    .rows<SeatedPlayer>("definition", query, run)
    .map((row) => store.visible("seat", row));
}

/** Returns all players of these runs, including those of imported games, keyed by row id. */
export function playersIn(store: Store, runs: readonly number[]): Map<number, NamedPlayer> {
  const rows = store
    .sql<NamedPlayer & { id: number }>(
      `WITH chosen AS (SELECT value FROM json_each(?))
       SELECT id, name, identity FROM players WHERE id IN (
         SELECT player FROM seats WHERE run IN chosen
         UNION SELECT white FROM imported_scores WHERE run IN chosen
         UNION SELECT black FROM imported_scores WHERE run IN chosen)`,
    )
    .all(JSON.stringify(runs))
    .map((row) => store.visible("player", row));
  return new Map(rows.map(({ id, name, identity }) => [id, { name, identity }]));
}

/** Returns the start time of each engine identity's first run, whatever name the engine had. */
export function firstPlayed(store: Store): Map<string, string> {
  const starts = store.sql<[string, string]>(
    `SELECT identity, min(started)
     FROM seats JOIN players ON players.id = player JOIN runs ON runs.id = run GROUP BY identity`,
  );
  return new Map(starts.raw().all());
}
