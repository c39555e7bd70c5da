import type { Result } from "../../notation/pdn-tags.js";
import type { RowOf } from "../games.js";
import type { Store } from "../store.js";
import { passingGames, type GameQuery } from "./filter.js";
import { RESULTS } from "./game-filters.js";

export function countGames(store: Store, run: number, query: GameQuery): number {
  const [games, ...values] = passingGames(run, query);
  return store.value<number>(`SELECT count(*) FROM ${games}`, ...values) ?? 0;
}

export type Place = readonly [pairing: number, number: number];

export function inScheduleOrder(one: Place, other: Place): number {
  return one[0] - other[0] || one[1] - other[1];
}

/** Lists the matching games in schedule order. */
export function placesOf(store: Store, run: number, query: GameQuery): Place[] {
  const [games, ...values] = passingGames(run, query);
  const columns = "json_group_array(pairing), json_group_array(number)";
  const [pairings = [], numbers = []] = store.lists(`SELECT ${columns} FROM ${games}`, ...values);
  // SQLite does not guarantee the order within `json_group_array`, so sort here.
  return pairings
    .map((pairing, index): Place => [pairing, numbers[index] ?? 0])
    .toSorted(inScheduleOrder);
}

const HEADER = [
  "pairing",
  "number",
  "white",
  "black",
  "result",
  "plies",
  "termination",
  "reason",
  "date",
  "standing",
] as const;

export type GameHeader = RowOf<typeof HEADER>;

/** Returns the headers of the first `most` matching games, in schedule order. */
export function headersOf(store: Store, run: number, query: GameQuery, most: number): GameHeader[] {
  const [games, ...values] = passingGames(run, query);
  const columns = HEADER.join().replace("date", "coalesce(date, exact_day(tags))");
  return store
    .sql<GameHeader>(`SELECT ${columns} FROM ${games} ORDER BY pairing, number LIMIT ?`)
    .raw()
    .all(...values, Number.isFinite(most) ? most : -1);
}

/** Returns each game's result by its id. */
export function resultsById(store: Store, run: number, query: GameQuery): Map<number, Result> {
  const [games, ...values] = passingGames(run, query);
  const lists = RESULTS.map((result) => `json_group_array(id) FILTER (WHERE result = '${result}')`);
  const ids = store.lists(`SELECT ${lists.join()} FROM ${games}`, ...values);
  const results = new Map<number, Result>();
  for (const [column, result] of RESULTS.entries())
    for (const id of ids[column] ?? []) results.set(id, result);
  return results;
}
