// The large databases. Their first games are really played; the rest are copies of those.

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Report } from "damarena";
import { openSqlite } from "../../src/store/sqlite.js";
import { damarena, FOLDER, type Measured } from "./measure.js";

export const QUICK_MATCH = "match classic:noise=9 classic:noise=10 --nodes 20 --seed 1";
const PLAYED_GAMES = 100_000;
export const LARGE_DATABASE = join(FOLDER, "large.sqlite");

export function playFirstGames(): Promise<Measured<Report>> {
  return damarena(`${QUICK_MATCH} --games ${PLAYED_GAMES} --db large.sqlite`);
}

/** Makes run 1 of the large database at least so many games long. */
export async function growDatabase(games: number): Promise<void> {
  if (!existsSync(LARGE_DATABASE)) await playFirstGames();
  const db = openSqlite(LARGE_DATABASE);
  const copied = db
    .prepare<[], string>(
      "SELECT name FROM pragma_table_info('games') WHERE name NOT IN ('id', 'number', 'fingerprint')",
    )
    .pluck()
    .all()
    .join();
  const copy = db.prepare(
    `INSERT INTO games (number, fingerprint, ${copied})
     SELECT number + ?, random(), ${copied} FROM games WHERE run = 1 AND number < ${PLAYED_GAMES}`,
  );
  const held = db.prepare<[], number>("SELECT count(*) FROM games WHERE run = 1").pluck();
  db.pragma("cache_size = -200000");
  for (let count = held.get() ?? 0; count < games; count += PLAYED_GAMES) copy.run(count);
  const pairs = (held.get() ?? 0) / 2;
  db.exec(`UPDATE pairings SET tally = json_set(tally, '$.pairs', ${pairs}) WHERE run = 1;
           UPDATE runs SET settings = json_set(settings, '$.pairs', ${pairs}) WHERE id = 1`);
  db.close();
}

export const ALL_PLAYED = { database: "played.sqlite", games: 200_000 } as const;

/** For the parts that copies would mislead: they share their positions and their results. */
export async function playAllGames(): Promise<void> {
  const { database, games } = ALL_PLAYED;
  if (!existsSync(join(FOLDER, database)))
    await damarena(`${QUICK_MATCH} --games ${games} --db ${database}`);
}
