// Decides which database rows are the same player in a rating list. An engine's "identity" is a
// hash of what determines its play. There is a row for each combination of name and identity, so a
// build that played under two names has two rows.

import { groupBy } from "../stats/counts.js";
import type { Results } from "../stats/rating-fit.js";
import { groupMembers } from "../stats/ratings.js";
import type { NamedPlayer } from "../store/players.js";

export const RATING_KEYS = ["name", "identity"] as const;

/** How players are distinguished: by name and identity hash together, or by identity hash alone. */
export type RatingKey = (typeof RATING_KEYS)[number];

type Rows = ReadonlyMap<number, NamedPlayer>;
type Names = ReadonlyMap<number, string>;

/** Rows with the same key are one player. An imported player has no identity, so it is never merged. */
export function playerKey(rows: Rows, row: number, by: RatingKey): string | number {
  return by === "identity" ? (rows.get(row)?.identity ?? row) : row;
}

/**
 * Maps each player row to all rows with the same identity. The first row in each list supplies the
 * displayed name. That row is the anchor (the player whose rating is fixed), or else the newest row
 * with a unique name, or else the newest row.
 */
export function buildsOf(rows: Rows, names: Names, anchor?: number): Map<number, number[]> {
  const claim = (row: number): number =>
    row === anchor ? 2 : Number(names.get(row) === rows.get(row)?.name);
  const ordered = [...rows.keys()].toSorted((a, b) => claim(b) - claim(a) || b - a);
  const builds = groupBy(ordered, (row) => playerKey(rows, row, "identity"));
  return new Map([...builds.values()].flatMap((build) => build.map((row) => [row, build])));
}

type Builds = ReadonlyMap<number, readonly number[]>;

export function firstRow(builds: Builds, row: number): number {
  return builds.get(row)?.[0] ?? row;
}

/** Returns the results with each player replaced by the first row that has its identity. */
export function pooled(results: readonly Results[], builds: Builds): Results[] {
  return results.map((alike) => ({
    ...alike,
    first: firstRow(builds, alike.first),
    second: firstRow(builds, alike.second),
  }));
}

/** Finds the rating groups that would merge if players with the same identity were one. Returns their indexes. */
export function joinedByPooling(
  results: readonly Results[],
  builds: Builds,
  anchor?: number,
): number[][] {
  if ([...builds.values()].every((rows) => rows.length === 1)) return [];
  const after = groupMembers(pooled(results, builds), anchor);
  const homes = new Map(after.flatMap((members, home) => members.map((id) => [id, home] as const)));
  const joined = after.map((): number[] => []);
  for (const [group, [member = 0]] of groupMembers(results, anchor).entries())
    joined[homes.get(firstRow(builds, member)) ?? -1]?.push(group);
  return joined.filter((groups) => groups.length > 1);
}
