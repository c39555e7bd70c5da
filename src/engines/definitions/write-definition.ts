// Converts an external engine's definition back to the settings of an engine file. In this module,
// `folder` is the folder next to that file that holds the engine's own copies of files.

import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { InputError } from "../../system/errors.js";
import { isGitUrl } from "../../system/git/repository.js";
import { linkOrCopy } from "../../system/link.js";
import { isFolder, isWithin } from "../../system/paths.js";
import { keepEdits } from "../builds/edits.js";
import { checkoutOf } from "../builds/run-builds.js";
import type { ExternalDefinition } from "../external/definition.js";
import { contentsOf, isBulky } from "../external/file-hashes.js";
import { respelled } from "../external/path-words.js";
import { externalKindOf } from "../kinds.js";

/** The keys and values of an engine file. */
export type Settings = Record<string, unknown>;

/** Returns a relative path, or an absolute one if the target is on another Windows drive. */
function pathFrom(base: string, path: string): string {
  const way = relative(base, path).replaceAll(sep, "/");
  return isAbsolute(way) ? way : `./${way}`;
}

/** `written` converts an absolute path to the form that goes in the engine file. */
function settingsOf(definition: ExternalDefinition, written: (path: string) => string): Settings {
  const { protocol, command, cwd, files, args, settings, options } = definition;
  const { variants, version, restart, unhashed } = definition;
  const kind = externalKindOf(definition);
  const shared = {
    protocol,
    cwd: written(cwd),
    files: files.map(({ path }) => written(path)),
    unhashed: unhashed?.map((word) => (isAbsolute(word) ? written(word) : word)),
    variants,
    version,
    restart,
    options,
  };
  const program =
    kind.programKey === "module" ? { module: written(command ?? "") } : { command, args, settings };
  return { ...shared, ...program, ...kind.toFile?.(definition) };
}

export function linkedSettings(definition: ExternalDefinition, folder: string): Settings {
  const home = dirname(folder);
  const checkout = checkoutOf(definition);
  const { command, cwd, files } = definition;
  const isModule = externalKindOf(definition).programKey === "module";
  const isOwn = !isModule && command !== null && files.some(({ path }) => path === command);
  const program = isOwn ? { command: pathFrom(cwd, command) } : {};
  if (checkout === undefined)
    return { ...settingsOf(definition, (path) => pathFrom(home, path)), ...program };
  return {
    repository: isGitUrl(checkout.repository)
      ? checkout.repository
      : pathFrom(home, checkout.repository),
    commit: definition.source?.commit,
    // Copy the uncommitted edits, because the cached copy may be deleted, and the user's work tree
    // will change.
    edits: checkout.edits && pathFrom(home, keepEdits(checkout.edits, join(folder, "edits"))),
    build: checkout.build,
    buildTimeout: checkout.buildTimeout,
    ...settingsOf(definition, (path) =>
      isWithin(checkout.folder, path) ? pathFrom(checkout.folder, path) : path,
    ),
    ...program,
  };
}

function commonFolder(folders: readonly string[]): string {
  let common = folders[0] ?? "";
  const outside = (folder: string): boolean => relative(common, folder).split(sep)[0] === "..";
  while (folders.some(outside)) common = dirname(common);
  return common;
}

/**
 * Returns the path that a file gets inside the engine's copied folder. If the file and `root` are
 * on different Windows drives, the file goes in a folder that is named after its drive.
 */
function placeInCopy(root: string, path: string): string {
  const way = relative(root, path);
  return isAbsolute(way) ? way.replace(":", "") : way;
}

function findUp(from: string, name: string): string | undefined {
  const folder = dirname(from);
  if (existsSync(join(folder, name))) return join(folder, name);
  return folder === from ? undefined : findUp(folder, name);
}

/**
 * Copies the `type` field of the nearest package.json. That field decides whether Node loads .js
 * files as ES modules or as CommonJS.
 */
function keepModuleType(script: string, folder: string): void {
  const manifest = findUp(script, "package.json");
  const { type } =
    manifest === undefined ? { type: "commonjs" } : JSON.parse(readFileSync(manifest, "utf8"));
  if (!existsSync(join(folder, "package.json")))
    writeFileSync(join(folder, "package.json"), JSON.stringify({ type }));
}

/**
 * Copies an engine's files in their original layout, so that relative paths still work, and returns
 * its settings.
 */
export function frozenSettings(definition: ExternalDefinition, folder: string): Settings {
  const { cwd, onPath, unhashed } = definition;
  const isModule = externalKindOf(definition).programKey === "module";
  const command = onPath ?? definition.command;
  const named = (definition.named ?? []).filter(
    ({ word, hash }) => hash !== null || !isAbsolute(word),
  );
  const program = named.flatMap(({ path, hash }) =>
    path === onPath && hash ? { path, hash } : [],
  );
  const files = [...program, ...definition.files];
  if (files.length === 0 && named.every(({ hash }) => hash === null))
    throw new InputError("it has no files to keep; list them under files in its definition");
  const paths = [...files, ...named].map(({ path }) => path);
  const root = commonFolder([cwd, ...paths.map((path) => dirname(path))]);
  const copyOf = (path: string): string => join(folder, placeInCopy(root, path));
  const place = (path: string, write: (from: string, to: string) => void): void => {
    mkdirSync(dirname(copyOf(path)), { recursive: true });
    if (!existsSync(copyOf(path))) write(path, copyOf(path));
  };

  mkdirSync(copyOf(cwd), { recursive: true });
  // `cpSync` is avoided, because on Windows it can crash Node 22 if a path has an accented letter.
  for (const { path } of files) place(path, copyFileSync);
  for (const { path, hash } of named) {
    const links = isFolder(path) && (hash === null || isBulky(contentsOf(path)));
    if (links) place(path, linkOrCopy);
    else for (const file of contentsOf(path)) place(file.path, copyFileSync);
    if (isFolder(path)) mkdirSync(copyOf(path), { recursive: true });
  }
  const script = isModule ? command : paths.find((path) => /\.[jt]s$/.test(path));
  if (typeof script === "string") keepModuleType(script, folder);

  const toCopy = (word: string): string | undefined => {
    const path = named.find((file) => file.word === word)?.path ?? word;
    return isAbsolute(word) && paths.includes(path)
      ? pathFrom(copyOf(cwd), copyOf(path))
      : undefined;
  };
  const copy = {
    ...respelled(definition, toCopy),
    command,
    files,
    unhashed: unhashed?.filter((word) => !isAbsolute(word) || paths.includes(word)),
  };
  const settings = settingsOf(copy, (path) => pathFrom(dirname(folder), copyOf(path)));
  const left = unhashed?.filter(
    (word) => isAbsolute(word) && !named.some((file) => file.path === word),
  );
  const isCopied = !isModule && command !== null && paths.includes(command);
  return {
    ...settings,
    ...(isCopied && { command: pathFrom(copyOf(cwd), copyOf(command)) }),
    unhashed: [settings["unhashed"] ?? [], left ?? []].flat(),
  };
}
