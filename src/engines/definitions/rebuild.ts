// An engine of a stored run that was built from a commit, whose build may have left the cache since.

import { existsSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { removeScratch } from "../../system/busy-files.js";
import { at, InputError, quoted } from "../../system/errors.js";
import { repositoryFrom } from "../../system/git.js";
import { isWithin } from "../../system/paths.js";
import type { Checkout, ExternalDefinition } from "../external/definition.js";
import { changedFile, hashedFiles, hashOfPath } from "../external/file-hashes.js";
import { isBuiltin, type Player } from "../player.js";
import { builtCommit } from "./build.js";
import { findEngineFile, readEngineFile } from "./engine-file.js";

/** Where a stored run does not say how its commit was built, the engine's definition does. */
export function checkoutOf({ checkout, source, cwd }: ExternalDefinition): Checkout | undefined {
  if (checkout !== undefined || source === undefined) return checkout;
  const file = readEngineFile(findEngineFile(source.engine));
  if (isBuiltin(file) || file.repository === undefined)
    throw new InputError(`${file.path} names no repository to build ${source.commit} from`);
  const steps = cwd.split(sep);
  const depth = steps.findIndex((step) => step.startsWith(`${source.commit}-`));
  if (depth < 0) return undefined;
  return {
    repository: repositoryFrom(dirname(file.path), file.repository),
    build: file.build,
    folder: steps.slice(0, depth + 1).join(sep),
  };
}

function builtAgain(definition: ExternalDefinition, commit: string): ExternalDefinition {
  const checkout = checkoutOf(definition);
  if (checkout === undefined) return definition;
  const isBuilt = (path: string): boolean => isWithin(checkout.folder, path);
  let folder = builtCommit(checkout.repository, commit, checkout.build);
  const moved = (path: string): string =>
    isBuilt(path) ? join(folder, relative(checkout.folder, path)) : path;
  if (definition.files.some(({ path }) => isBuilt(path) && !existsSync(moved(path)))) {
    removeScratch(folder);
    folder = builtCommit(checkout.repository, commit, checkout.build);
  }
  // A build need not give the same bytes twice. The commit is the identity.
  const renewed = <File extends { path: string; hash: string | null }>(file: File): File =>
    isBuilt(file.path) && file.hash !== null
      ? { ...file, path: moved(file.path), hash: hashOfPath(moved(file.path)) ?? file.hash }
      : file;
  const { command, cwd, files, named } = definition;
  return {
    ...definition,
    command: command !== null && resolve(command) === command ? moved(command) : command,
    cwd: moved(cwd),
    files: files.map(renewed),
    named: named?.map(renewed),
    checkout: { ...checkout, folder },
  };
}

/** The same player, with its commit built again if that is needed. */
export function rebuilt(player: Player): Player {
  const { name, definition } = player;
  if (isBuiltin(definition) || definition.source === undefined) return player;
  if (existsSync(definition.cwd) && changedFile(hashedFiles(definition)) === undefined)
    return player;
  const { commit } = definition.source;
  const place = `engine ${quoted(name)}: building its commit again`;
  return { ...player, definition: at(place, () => builtAgain(definition, commit)) };
}
