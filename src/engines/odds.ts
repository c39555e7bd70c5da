// Odds multiply the run's nodes or time for one engine. When a run is planned, the product becomes
// the engine's own limit, so everything that plays or reads the run needs to know nothing more.

import { read, table } from "../input/values.js";
import { at, InputError, quoted } from "../system/errors.js";
import { identityOf } from "./identity.js";
import { LIMIT_SETTINGS, makeLimit, settingsOf, stretched, type Limit } from "./limit.js";
import type { Player } from "./player.js";

function multiplied(limit: Limit, odds: number): Limit {
  if (limit.depth !== undefined)
    throw new InputError("a depth cannot be multiplied; give only --nodes, --movetime or --tc");
  const { nodes } = limit;
  const product = {
    ...stretched(limit, odds),
    ...(nodes !== undefined && { nodes: Math.round(nodes * odds) }),
  };
  at(`the product with ${makeLimit(limit)}`, () =>
    read(table(LIMIT_SETTINGS), settingsOf(product)),
  );
  return product;
}

/** Returns the player as it plays in a run with this limit. */
export function atOdds(player: Player, limit: Limit): Player {
  const { odds } = player.definition;
  if (odds === undefined) return player;
  const own = at(`engine ${quoted(player.name)}: odds`, () => multiplied(limit, odds));
  const definition = { ...player.definition, limit: own };
  return { ...player, identity: identityOf(definition), definition };
}

/** Returns the identity that a run's player had before its odds became a limit. */
export function identityBeforeRun({ identity, definition }: Player): string {
  return definition.odds === undefined ? identity : identityOf({ ...definition, limit: null });
}

/** Throws if the player has odds. Call it where there is no run whose limit they could multiply. */
export function refuseOdds({ name, definition }: Player): void {
  if (definition.odds === undefined) return;
  throw new InputError(
    `engine ${quoted(name)}: odds apply only to the games of a run; leave them out, or give odds=1`,
  );
}

/**
 * Finds the largest group of players that are one engine at two or more different odds, and returns
 * their seats.
 */
export function seatsAtOdds(players: readonly Player[]): number[] | undefined {
  if (players.every(({ definition }) => definition.odds === undefined)) return undefined;
  const groups = new Map<string, number[]>();
  for (const [seat, { definition }] of players.entries()) {
    if (definition.odds === undefined && definition.limit !== null) continue;
    const engine = identityOf({ ...definition, limit: null, odds: undefined });
    groups.set(engine, [...(groups.get(engine) ?? []), seat]);
  }
  return [...groups.values()]
    .filter((seats) => new Set(seats.map((seat) => players[seat]?.definition.odds)).size > 1)
    .toSorted((a, b) => b.length - a.length)[0];
}
