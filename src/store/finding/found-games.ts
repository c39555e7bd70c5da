import type { Result } from "../../notation/pdn-tags.js";
import type { StoredGame } from "../games.js";
import type { Store } from "../store.js";
import { passingGames, type GameQuery } from "./filter.js";

export function countGames(store: Store, run: number, query: GameQuery): number {
  const [games, ...values] = passingGames(run, query);
  return (
    store.sql<{ count: number }>(`SELECT count(*) AS count FROM ${games}`).get(...values)?.count ??
    0
  );
}

export type Place = readonly [pairing: number, number: number];

export function inScheduleOrder(one: Place, other: Place): number {
  return one[0] - other[0] || one[1] - other[1];
}

/** Lists the matching games in schedule order. The query returns one row of arrays, as many rows are slow. */
export function placesOf(store: Store, run: number, query: GameQuery): Place[] {
  const [games, ...values] = passingGames(run, query);
  const row = store
    .sql<string[]>(`SELECT json_group_array(pairing), json_group_array(number) FROM ${games}`)
    .raw()
    .get(...values);
  const [pairings = [], numbers = []] = (row ?? []).map((list): number[] => JSON.parse(list));
  // SQLite does not guarantee the order within `json_group_array`, so sort here.
  return pairings
    .map((pairing, index): Place => [pairing, numbers[index] ?? 0])
    .toSorted(inScheduleOrder);
}

/** A game's header as a tuple, which the driver builds in half the time of an object. */
export type GameHeader = readonly [
  pairing: number,
  number: number,
  white: number,
  black: number,
  result: Result,
  plies: number,
  termination: string | null,
  reason: StoredGame["reason"],
  date: string | null,
  standing: StoredGame["standing"],
];

/** Returns the headers of the first `most` matching games, in schedule order. */
export function headersOf(store: Store, run: number, query: GameQuery, most: number): GameHeader[] {
  const [games, ...values] = passingGames(run, query);
  return store
    .sql<GameHeader>(
      `SELECT pairing, number, white, black, result, plies, termination, reason,
         coalesce(date, exact_day(tags)), standing
       FROM ${games} ORDER BY pairing, number LIMIT ?`,
    )
    .raw()
    .all(...values, Number.isFinite(most) ? most : -1);
}

const RESULTS: readonly Result[] = ["2-0", "1-1", "0-2", "*"];

/** Returns each game's result by its id. The query returns one row of arrays, because many rows are slow. */
export function resultsById(store: Store, run: number, query: GameQuery): Map<number, Result> {
  const [games, ...values] = passingGames(run, query);
  const lists = RESULTS.map((result) => `json_group_array(id) FILTER (WHERE result = '${result}')`);
  const row = store
    .sql<string[]>(`SELECT ${lists.join()} FROM ${games}`)
    .raw()
    .get(...values);
  const results = new Map<number, Result>();
  for (const [column, result] of RESULTS.entries()) {
    const ids: number[] = JSON.parse(row?.[column] ?? "[]");
    for (const id of ids) results.set(id, result);
  }
  return results;
}
