// An engine's identity is the hash of everything that determines how it plays.

import { contentHash } from "../system/content-hash.js";
import { kindOf } from "./kinds.js";
import { isBuiltin, type Definition, type Player } from "./player.js";

function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1)));
}

/** Odds that have become a limit add nothing: the engine is the same as one that was given that limit. */
export function identityOf({ odds, ownBook, ...definition }: Definition): string {
  const own = { ...kindOf(definition).identityInput(definition), ownBook: ownBook?.hash };
  const input = definition.limit === null ? { ...own, odds } : own;
  return contentHash(JSON.stringify(input, withSortedKeys));
}

/**
 * Whether the player has the same identity as a stored definition. If the stored definition has no
 * `named` list of files, the player's list is ignored too.
 */
export function isVersionOf({ definition: own }: Player, stored: Definition): boolean {
  const definition = stored.odds === undefined ? stored : { ...stored, limit: own.limit };
  const listedOnly = !isBuiltin(own) && !isBuiltin(definition) && !definition.named;
  return identityOf(listedOnly ? { ...own, named: undefined } : own) === identityOf(definition);
}
