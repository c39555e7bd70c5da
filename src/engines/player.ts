// An engine as a run holds it: everything that decides its play, and nothing that can change.

import { InputError } from "../system/errors.js";
import type { ExternalDefinition } from "./external/definition.js";
import { isTimed, type Limit } from "./limit.js";
import type { OptionValues } from "./options.js";

/** Files that a run keeps a copy of, by their hashes. */
export type Assets = ReadonlyMap<string, Uint8Array>;

export interface BuiltinDefinition {
  readonly protocol: "builtin";
  /** The hash of the kernel. */
  readonly kernel: string;
  /** The hash of the file of learned weights, if it has any. */
  readonly weights?: string;
  /** Every option, the ones left at their defaults too. */
  readonly options: OptionValues;
  /** Replaces the run's limit entirely. */
  readonly limit: Limit | null;
}

export type Definition = BuiltinDefinition | ExternalDefinition;

export interface Player {
  readonly name: string;
  /** The hash of what decides its play. The name is no part of it. */
  readonly identity: string;
  readonly definition: Definition;
}

/** Whether it is our own kernel, which can be run on the calling thread and whose weights can be read. */
export function isBuiltin<Described extends { readonly protocol: string }>(
  definitionOrFile: Described,
): definitionOrFile is Extract<Described, { protocol: "builtin" }> {
  return definitionOrFile.protocol === "builtin";
}

/** For a job that only a built-in engine can do. `advice` tells the user of any other what to do. */
export function requireBuiltin({ name, definition }: Player, advice?: string): BuiltinDefinition {
  if (isBuiltin(definition)) return definition;
  const rest = advice === undefined ? ", and this needs a built-in engine" : `; ${advice}`;
  throw new InputError(`${name} is another program${rest}`);
}

/** The same player with other values for some options, as a tuner plays it. */
export function withOptions(player: Player, changes: OptionValues): Player {
  const { definition } = player;
  if (isBuiltin(definition)) {
    return {
      ...player,
      definition: { ...definition, options: { ...definition.options, ...changes } },
    };
  }
  const texts = Object.fromEntries(
    Object.entries(changes).map(([name, value]) => [name, String(value)]),
  );
  return { ...player, definition: { ...definition, options: { ...definition.options, ...texts } } };
}

/** The hashes of the assets that a player cannot be played without. */
export function assetsOf({ definition }: Pick<Player, "definition">): string[] {
  if (!isBuiltin(definition)) return [];
  return definition.weights === undefined
    ? [definition.kernel]
    : [definition.kernel, definition.weights];
}

/** The commit that an engine was built from, if it was. */
export function commitIn(definition: Definition): string | undefined {
  return isBuiltin(definition) ? undefined : definition.source?.commit;
}

/** Whether an engine is a work tree with uncommitted edits on top of its commit. */
export function hasEdits(definition: Definition): boolean {
  return !isBuiltin(definition) && definition.source?.edits !== undefined;
}

export function shortIdentity(identity: string): string {
  return identity.slice(0, 8);
}

/** Whether any of them plays on time, under its own limit or else the run's. */
export function anyTimed(players: readonly Pick<Player, "definition">[], limit: Limit): boolean {
  return players.some(({ definition }) => isTimed(definition.limit ?? limit));
}

interface Named {
  readonly name: string;
  readonly identity: string | null;
}

/** `name@identity`, which tells one version of an engine from the others. */
export function versionName({ name, identity }: Named): string {
  return identity === null ? name : `${name}@${shortIdentity(identity)}`;
}

/** Names for showing players together. Versions that share a name get the start of their identity. */
export function displayNames<Key>(players: ReadonlyMap<Key, Named>): Map<Key, string> {
  const bearers = new Map<string, number>();
  for (const { name } of players.values()) bearers.set(name, (bearers.get(name) ?? 0) + 1);
  const named = [...players].map(([key, player]): [Key, string] => [
    key,
    bearers.get(player.name) === 1 ? player.name : versionName(player),
  ]);
  return new Map(named);
}
