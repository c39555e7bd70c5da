// The builds of a run's engines. All of them are compiled with the same tools, and stay in the
// cache until the run has finished.

import { existsSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import {
  entryHolding,
  pinForRun,
  unpinForRun,
  useEntry,
  withEntryLock,
} from "../../system/cache-entries.js";
import { contentHash } from "../../system/content-hash.js";
import { atAsync, InputError, quoted } from "../../system/errors.js";
import { repositoryFrom } from "../../system/git/repository.js";
import { isWithin } from "../../system/paths.js";
import { findEngineFile, readEngineFile } from "../definitions/engine-file.js";
import type { Checkout, ExternalDefinition } from "../external/definition.js";
import { changedFile, hashedFiles, hashOfPath } from "../external/file-hashes.js";
import { hasEdits, isBuiltin, type Player } from "../player.js";
import { builtCommit } from "./build-commit.js";
import { hadSameEnvironment, isIntact, sourceIn } from "./build-record.js";
import { currentTools } from "./tools.js";

/** Returns an engine's build settings. For an old stored run, reads them from the engine file. */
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

export function entriesOf(players: readonly Player[]): string[] {
  const paths = players.flatMap(({ definition }) =>
    isBuiltin(definition)
      ? []
      : [
          definition.cwd,
          definition.checkout?.edits ?? [],
          hashedFiles(definition).map(({ path }) => path),
        ].flat(),
  );
  const entries = new Set(paths.flatMap((path) => entryHolding(path) ?? []));
  return [...entries].filter((entry) => existsSync(entry));
}

async function hasItsBuild(definition: ExternalDefinition, signal?: AbortSignal): Promise<boolean> {
  const folder = definition.checkout?.folder ?? definition.cwd;
  const entry = dirname(folder);
  const own = hashedFiles(definition).filter(({ path }) => isWithin(folder, path));
  if (!existsSync(definition.cwd) || changedFile(own) !== undefined) return false;
  // Builds from earlier releases have no file hashes, so they are assumed to be intact.
  if (folder !== sourceIn(entry)) return true;
  return withEntryLock(entry, { signal }, async () => {
    const intact = await isIntact(entry, signal);
    if (intact) useEntry(entry);
    return intact;
  });
}

async function builtAgain(
  definition: ExternalDefinition,
  tools: string,
  signal?: AbortSignal,
): Promise<ExternalDefinition> {
  const [before, { source }] = [checkoutOf(definition), definition];
  if (before === undefined || source === undefined) return definition;
  if (before.edits !== undefined && !existsSync(before.edits))
    throw new InputError("the copy of its uncommitted edits has left the cache; start a new run");
  const checkout = await builtCommit({ ...before, ...source, edits: before.edits, tools }, signal);
  const isBuilt = (path: string): boolean => isWithin(before.folder, path);
  const moved = (path: string): string =>
    isBuilt(path) ? join(checkout.folder, relative(before.folder, path)) : path;
  // A rebuild may give different files, so hash them again. The engine's identity does not change,
  // because it depends on the commit and not on these hashes.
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
    checkout,
  };
}

function builtDefinition({ definition }: Player): ExternalDefinition | undefined {
  return isBuiltin(definition) || definition.source === undefined ? undefined : definition;
}

/**
 * Makes sure that the players' builds are comparable. The builds are kept if all are intact and
 * were made with the same tools. Otherwise every commit is rebuilt with the current tools.
 */
export async function withFairBuilds(
  players: readonly Player[],
  signal?: AbortSignal,
): Promise<readonly Player[]> {
  const built = players.flatMap((player) => builtDefinition(player) ?? []);
  const compiled = built.filter(({ checkout }) => checkout?.build.length !== 0);
  let areFair = new Set(compiled.map(({ checkout }) => checkout?.tools)).size <= 1;
  for (const definition of built) areFair &&= await hasItsBuild(definition, signal);
  const [first = "", ...others] = compiled.map(({ checkout, cwd }) =>
    dirname(checkout?.folder ?? cwd),
  );
  if (areFair && others.every((entry) => hadSameEnvironment(first, entry))) return players;

  const tools = currentTools();
  const ready: Player[] = [];
  for (const player of players) {
    const definition = builtDefinition(player);
    const place = `engine ${quoted(player.name)}: building its commit again`;
    const rebuilt =
      definition && (await atAsync(place, () => builtAgain(definition, tools, signal)));
    ready.push({ ...player, definition: rebuilt ?? player.definition });
  }
  return ready;
}

/** Throws if an engine has uncommitted edits, because workers can build only from a commit. */
export function refuseEditedBuilds(players: readonly Player[]): void {
  const edited = players.find(({ definition }) => hasEdits(definition));
  if (edited === undefined) return;
  throw new InputError(
    `the engine ${quoted(edited.name)} has uncommitted edits, and a queue plays only commits; commit them, or name a commit with commit=`,
  );
}

/** Identifies a run. The run's uid alone is not unique, because a database may have been copied. */
interface RunKey {
  readonly database: string;
  readonly uid: string;
}

function pinName({ database, uid }: RunKey): string {
  return contentHash(JSON.stringify([database, uid])).slice(0, 16);
}

export function keepBuilds(players: readonly Player[], run: RunKey): void {
  for (const entry of entriesOf(players)) pinForRun(entry, pinName(run), run.database);
}

/** Allows the cache to delete the builds and weights of a finished or deleted run. */
export function releaseBuilds(players: readonly Player[], run: RunKey): void {
  if (players.some(builtDefinition) || entriesOf(players).length > 0) unpinForRun(pinName(run));
}
