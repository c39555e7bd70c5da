// Who is one player in a rating list, and what it is called. The database has a row for each name and
// identity, so a build that played under two names has two.

import type { Results } from "../stats/rating-fit.js";
import { groupMembers } from "../stats/ratings.js";
import type { NamedPlayer } from "../store/players.js";

export const RATING_KEYS = ["name", "identity"] as const;

/** What tells two players apart: their name and their identity, or their identity alone. */
export type RatingKey = (typeof RATING_KEYS)[number];

type Rows = ReadonlyMap<number, NamedPlayer>;
type Names = ReadonlyMap<number, string>;

/** Rows with the same key are one player. An imported player has no identity, and stays alone. */
export function playerKey(rows: Rows, row: number, by: RatingKey): string | number {
  return by === "identity" ? (rows.get(row)?.identity ?? row) : row;
}

/**
 * For each row, all the rows of its build. The first names the player: it is the anchor, or else
 * the newest with a name that no other build has, or else the newest.
 */
export function buildsOf(rows: Rows, names: Names, anchor?: number): Map<number, number[]> {
  const claim = (row: number): number =>
    row === anchor ? 2 : Number(names.get(row) === rows.get(row)?.name);
  const byIdentity = new Map<string | number, number[]>();
  const builds = new Map<number, number[]>();
  for (const row of [...rows.keys()].toSorted((a, b) => claim(b) - claim(a) || b - a)) {
    const key = playerKey(rows, row, "identity");
    const build = byIdentity.get(key) ?? [];
    build.push(row);
    byIdentity.set(key, build);
    builds.set(row, build);
  }
  return builds;
}

type Builds = ReadonlyMap<number, readonly number[]>;

function firstRow(builds: Builds, row: number): number {
  return builds.get(row)?.[0] ?? row;
}

/** The same results, with each build under its first row. */
export function pooled(results: readonly Results[], builds: Builds): Results[] {
  return results.map((alike) => ({
    ...alike,
    first: firstRow(builds, alike.first),
    second: firstRow(builds, alike.second),
  }));
}

/** The sets of separate groups, by their indexes, that would be one if each build were one player. */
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
