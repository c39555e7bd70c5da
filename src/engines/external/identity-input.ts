// What decides another program's play, in a form that is the same wherever its files lie. Its hash
// is the engine's identity, so a stored definition must give the same form in every release.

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
  // `told` is the time that a DXP engine is told it has. It is part of every stored identity, so the
  // other protocols keep it, empty.
  const shared = { protocol, settings, options, limit, version, ponder, told: [null] };
  // Two machines build different binaries from one commit, each in a folder of its own.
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
