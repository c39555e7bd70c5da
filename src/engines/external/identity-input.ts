// Collects everything that determines an external engine's play, except the locations of its files.
// The hash of this data is the engine's identity, so a stored definition must give the same data in
// every release.

import { basename, resolve } from "node:path";
import type { ExternalDefinition } from "./definition.js";
import { respelled } from "./path-words.js";

export function identityInputOf(definition: ExternalDefinition): object {
  const { protocol, command, cwd, files, limit, version, ponder, source } = definition;
  const named = (definition.named ?? []).filter(({ hash, covered }) => hash !== null && !covered);
  const hashOf = (word: string): string | undefined =>
    named.find((file) => file.word === word)?.hash ?? undefined;
  const listing = (all: readonly { path: string; hash: string | null }[]): string[] =>
    [
      ...new Map(all.map(({ path, hash }) => [path, `${basename(path)} ${hash}`])).values(),
    ].toSorted();

  const { args, settings, options } = named.length > 0 ? respelled(definition, hashOf) : definition;
  // `told` holds the minutes and chat messages that are sent to a DXP engine. For other protocols
  // it must stay `[null]`, because identities in existing databases were hashed with that value.
  const shared = { protocol, settings, options, limit, version, ponder, told: [null] };
  // Identify the engine by its commit, because each machine builds a different binary in a
  // different folder.
  if (source !== undefined) {
    return {
      ...shared,
      commit: source.commit,
      ...(source.edits !== undefined && { edits: source.edits }),
      command: basename(command ?? "", ".exe"),
      args,
      ...(named.length > 0 && { files: listing(named) }),
    };
  }
  const portable = (word: string): string =>
    files.find(({ path }) => path === resolve(cwd, word))?.hash ?? word;
  return {
    ...shared,
    command: command === null ? null : (hashOf(command) ?? portable(command)),
    args: args.map(portable),
    files: listing([...files, ...named]),
  };
}
