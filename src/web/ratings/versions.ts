// Groups the players of a rating list into versions of one engine. Only their names show which
// belong together.

import type { RatedPlayer } from "../../results/rating-list.js";

export interface Version {
  readonly name: string;
  /** When this version played its first game, in ISO 8601. */
  readonly since: string;
  /** `null` if the version has only a bound, or is in another rating group than most versions. */
  readonly elo: number | null;
  readonly margin: number;
}

export interface EngineVersions {
  readonly engine: string;
  /** The versions, oldest first. */
  readonly versions: readonly Version[];
}

/**
 * Removes options, a hash and a final number from a name. `net:depth=4`, `net@1a2b` and `net-v1.2`
 * all give `net`.
 */
export function engineOf(name: string): string {
  return name.replace(/[:@].*/s, "").replace(/([-_ ]v?)?\d[-_.\d]*$/i, "") || "numbered";
}

function versionsOf(
  players: readonly RatedPlayer[],
  firstPlayed: ReadonlyMap<string, string>,
): Version[] {
  const isRated = ({ elo, bound }: RatedPlayer): boolean => elo !== null && bound === null;
  const sizes = new Map<number, number>();
  for (const { group } of players.filter(isRated)) sizes.set(group, (sizes.get(group) ?? 0) + 1);
  const largest = [...sizes].toSorted(([, a], [, b]) => b - a)[0]?.[0];
  const versions = players.flatMap((player) => {
    const { name, identity, margin, group } = player;
    const since = firstPlayed.get(identity ?? "");
    const elo = isRated(player) && group === largest ? player.elo : null;
    return since === undefined ? [] : { name, since, elo, margin: margin ?? 0 };
  });
  const { compare } = new Intl.Collator("en", { numeric: true });
  return versions.toSorted(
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
    .map(([engine, players]) => ({ engine, versions: versionsOf(players, firstPlayed) }))
    .filter(({ versions }) => versions.filter(({ elo }) => elo !== null).length > 1)
    .toSorted((a, b) => b.versions.length - a.versions.length);
}
