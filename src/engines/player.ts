// A player is an engine as a run stores it: an immutable description of everything that determines
// its play.

import { InputError } from "../system/errors.js";
import type { ExternalDefinition } from "./external/definition.js";
import { isTimed, type Limit } from "./limit.js";
import type { OptionValues } from "./options.js";
import type { OwnBookId } from "./own-book/own-book.js";

/** The contents of the files that are stored with a run, keyed by their hashes. */
export type Assets = ReadonlyMap<string, Uint8Array>;

export interface BuiltinDefinition {
  readonly protocol: "builtin";
  readonly kernel: string;
  readonly weights?: string;
  /** The value of every option, including those left at their defaults. */
  readonly options: OptionValues;
  /** The engine's own search limit, which replaces the run's limit entirely. */
  readonly limit: Limit | null;
  /** The factor on the run's nodes or time. Once a run is planned, `limit` holds the product. */
  readonly odds?: number;
  readonly ownBook?: OwnBookId;
}

export type Definition = BuiltinDefinition | ExternalDefinition;

export interface Player {
  readonly name: string;
  /** The hash of everything that determines the engine's play. The name is not included. */
  readonly identity: string;
  readonly definition: Definition;
}

/** Whether the engine is built in. If so, it can run on this thread and we can read its weights. */
export function isBuiltin<Described extends { readonly protocol: string }>(
  definitionOrFile: Described,
): definitionOrFile is Extract<Described, { protocol: "builtin" }> {
  return definitionOrFile.protocol === "builtin";
}

/** Returns a built-in engine's definition. For other engines, throws an error with `advice`. */
export function requireBuiltin({ name, definition }: Player, advice?: string): BuiltinDefinition {
  if (isBuiltin(definition)) return definition;
  const rest = advice === undefined ? ", and this needs a built-in engine" : `; ${advice}`;
  throw new InputError(`${name} is another program${rest}`);
}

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

export function assetsOf({ definition }: Pick<Player, "definition">): string[] {
  const builtin = isBuiltin(definition) ? [definition.kernel, definition.weights] : [];
  return [...builtin, definition.ownBook?.hash].filter((hash) => hash !== undefined);
}

export function commitIn(definition: Definition): string | undefined {
  return isBuiltin(definition) ? undefined : definition.source?.commit;
}

export function hasEdits(definition: Definition): boolean {
  return !isBuiltin(definition) && definition.source?.edits !== undefined;
}

export function shortIdentity(identity: string): string {
  return identity.slice(0, 8);
}

/** Whether any player has a time limit, either its own or the run's. */
export function anyTimed(players: readonly Pick<Player, "definition">[], limit: Limit): boolean {
  return players.some(({ definition }) => isTimed(definition.limit ?? limit));
}

interface Named {
  readonly name: string;
  readonly identity: string | null;
}

/** Returns `name@identity`, which distinguishes the versions of an engine. */
export function versionName({ name, identity }: Named): string {
  return identity === null ? name : `${name}@${shortIdentity(identity)}`;
}

/** Returns a unique display name for each player. Duplicate names get a short identity added. */
export function displayNames<Key>(players: ReadonlyMap<Key, Named>): Map<Key, string> {
  const bearers = new Map<string, number>();
  for (const { name } of players.values()) bearers.set(name, (bearers.get(name) ?? 0) + 1);
  const named = [...players].map(([key, player]): [Key, string] => [
    key,
    bearers.get(player.name) === 1 ? player.name : versionName(player),
  ]);
  return new Map(named);
}
