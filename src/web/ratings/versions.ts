// Groups the players of a rating list into versions of one engine. Only their names show which
// belong together.

import type { RatedPlayer } from "../../results/rating-list.js";

export interface Version {
  readonly name: string;
  /** When this version played its first game, in ISO 8601. */
  readonly since: string;
  readonly elo: number;
  readonly margin: number;
}

export interface EngineVersions {
  readonly engine: string;
  /** The versions, oldest first. They are all in the same rating group. */
  readonly versions: readonly Version[];
  /**
   * The number of versions omitted for being in another rating group or having only an Elo bound.
   */
  readonly others: number;
}

/**
 * Removes options, a hash and a final number from a name. `net:depth=4`, `net@1a2b` and `net-v1.2`
 * all give `net`.
 */
export function engineOf(name: string): string {
  return name.replace(/[:@].*/s, "").replace(/([-_ ]v?)?\d[-_.\d]*$/i, "") || "numbered";
}

function comparable(
  players: readonly RatedPlayer[],
  firstPlayed: ReadonlyMap<string, string>,
): Version[] {
  const groups = new Map<number, Version[]>();
  for (const { name, identity, elo, margin, bound, group } of players) {
    const since = firstPlayed.get(identity ?? "");
    if (since === undefined || elo === null || bound !== null) continue;
    const version = { name, since, elo, margin: margin ?? 0 };
    if (groups.get(group)?.push(version) === undefined) groups.set(group, [version]);
  }
  const [largest = []] = [...groups.values()].toSorted((a, b) => b.length - a.length);
  const { compare } = new Intl.Collator("en", { numeric: true });
  return largest.toSorted(
    (a, b) => Date.parse(a.since) - Date.parse(b.since) || compare(a.name, b.name),
  );
}

/** Returns the engines that have at least two comparable versions, those with the most versions first. */
export function versionsAmong(
  ratings: readonly RatedPlayer[],
  firstPlayed: ReadonlyMap<string, string>,
): EngineVersions[] {
  const engines = new Map<string, RatedPlayer[]>();
  for (const player of ratings.filter(({ identity }) => identity !== null)) {
    for (const engine of new Set([player.name, ...player.aliases].map(engineOf)))
      if (engines.get(engine)?.push(player) === undefined) engines.set(engine, [player]);
  }
  return [...engines]
    .map(([engine, players]) => {
      const versions = comparable(players, firstPlayed);
      return { engine, versions, others: players.length - versions.length };
    })
    .filter(({ versions }) => versions.length > 1)
    .toSorted((a, b) => b.versions.length - a.versions.length);
}
