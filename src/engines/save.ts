// Writing an engine as a definition, `NAME.toml`, with any files of its own in `NAME/`.

import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { stringify } from "smol-toml";
import { removeScratch, renamePath } from "../input/busy-files.js";
import { contentHash } from "../input/content-hash.js";
import { causeOf, InputError, messageOf, quoted, RunError } from "../input/errors.js";
import { draftOf } from "../input/output-file.js";
import { kernelBytes, rulesKernel } from "../rules/kernel-file.js";
import { optionsOfKernel } from "./builtin.js";
import { ENGINE_FOLDER, engineNames } from "./engine-file.js";
import type { ExternalDefinition } from "./external/definition.js";
import { withGreeted } from "./external/start.js";
import { USUAL_VENUE } from "./external/venue.js";
import { settingsOf } from "./limit.js";
import { defaultsOf } from "./options.js";
import type { Assets, BuiltinDefinition, Definition, Player } from "./player.js";
import { resolveEngine, type ResolvedEngine } from "./resolve.js";

/** Where an engine of this name is to be saved. No engine is ever replaced. */
export function placeFor(name: string): string {
  const isPath = /\.toml$/i.test(name);
  if (!isPath && !/^[\p{L}\d][\p{L}\d._+-]*$/u.test(name)) {
    throw new InputError(`${quoted(name)} cannot name an engine; use letters, digits and . _ + -`);
  }
  const path = isPath ? name : join(ENGINE_FOLDER, `${name}.toml`);
  if (!isPath && engineNames().includes(name)) {
    throw new InputError(`there is already an engine ${quoted(name)}; choose another name`);
  }
  const taken = [path, path.replace(/\.toml$/i, "")].find((entry) => existsSync(entry));
  if (taken !== undefined) throw new InputError(`${taken} exists; choose another name`);
  return path;
}

export interface EngineParts {
  readonly definition: Definition;
  readonly assets: Assets;
}

type Settings = Record<string, unknown>;

function keepBuiltin(
  { kernel, weights, options }: BuiltinDefinition,
  assets: Assets,
  folder: string,
  frozen: boolean,
): Settings {
  const kept = (name: string, hash: string): string => {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, name), assets.get(hash) ?? "", { flush: true });
    return `${basename(folder)}/${name}`;
  };
  const files = { weights: weights === undefined ? undefined : kept("weights.bin", weights) };
  if (frozen || kernel !== contentHash(kernelBytes()))
    return { kernel: kept("kernel.wasm", kernel), ...files, options };
  const defaults = defaultsOf(optionsOfKernel(rulesKernel()));
  return {
    ...files,
    options: Object.fromEntries(
      Object.entries(options).filter(([name, value]) => value !== defaults[name]),
    ),
  };
}

function commonFolder(folders: readonly string[]): string {
  let common = folders[0] ?? "";
  const outside = (folder: string): boolean => relative(common, folder).split(sep)[0] === "..";
  while (folders.some(outside)) common = dirname(common);
  return common;
}

/** On Windows no relative path leads to another drive. */
function pathFrom(base: string, path: string): string {
  const way = relative(base, path).replaceAll(sep, "/");
  return isAbsolute(way) ? way : `./${way}`;
}

/** A file on another Windows drive than `root` goes into a folder named after its drive. */
function placeInCopy(root: string, path: string): string {
  const way = relative(root, path);
  return isAbsolute(way) ? way.replace(":", "") : way;
}

/** Copies lie as the originals did, so that the engine finds its files in the same places. */
function keepExternal(definition: ExternalDefinition, folder: string, frozen: boolean): Settings {
  const {
    protocol,
    command,
    cwd,
    files,
    args,
    settings,
    variants,
    version,
    restart,
    dxp,
    options,
  } = definition;
  if (frozen && files.length === 0)
    throw new InputError("it has no files to keep; list them under files in its definition");
  const root = commonFolder([cwd, ...files.map(({ path }) => dirname(path))]);
  const copyOf = (path: string): string => (frozen ? join(folder, placeInCopy(root, path)) : path);
  const from = (base: string, path: string): string => pathFrom(base, copyOf(path));
  const moved = (word: string): string =>
    files.some(({ path }) => path === word) ? from(copyOf(cwd), word) : word;

  mkdirSync(copyOf(cwd), { recursive: true });
  for (const { path } of frozen ? files : []) {
    // Not `cpSync`, which on Windows can abort Node 22 over a path with an accent.
    mkdirSync(dirname(copyOf(path)), { recursive: true });
    copyFileSync(path, copyOf(path));
  }
  const home = dirname(folder);
  const kept = {
    protocol,
    cwd: from(home, cwd),
    files: files.map(({ path }) => from(home, path)),
    variants,
    version,
    restart,
    options,
  };
  if (protocol === "module") {
    // Whether a .js file is an ES module is decided by the package around it.
    const manifest = findUp(command ?? "", "package.json");
    const { type } =
      manifest === undefined ? { type: "commonjs" } : JSON.parse(readFileSync(manifest, "utf8"));
    if (frozen && !existsSync(join(folder, "package.json")))
      writeFileSync(join(folder, "package.json"), JSON.stringify({ type }));
    return { ...kept, module: from(home, command ?? "") };
  }
  const program = {
    command: command === null ? null : moved(command),
    args: args.map(moved),
    settings,
  };
  return {
    ...kept,
    ...program,
    ...(dxp ?? { ponder: definition.ponder, liveOptions: definition.liveOptions }),
  };
}

function findUp(from: string, name: string): string | undefined {
  const folder = dirname(from);
  if (existsSync(join(folder, name))) return join(folder, name);
  return folder === from ? undefined : findUp(folder, name);
}

function discard(path: string): void {
  for (const part of [path, draftOf(path), path.replace(/\.toml$/i, "")]) removeScratch(part);
}

/**
 * A frozen engine gets copies of its kernel or its program; any other follows their source. The
 * definition appears last and whole, so an engine that can be found is complete.
 */
export function saveEngine(
  { definition, assets }: EngineParts,
  path: string,
  about: string,
  frozen = false,
): Player {
  const name = basename(path).replace(/\.toml$/i, "");
  const folder = resolve(dirname(path), name);
  try {
    mkdirSync(dirname(path), { recursive: true });
    const kept =
      definition.protocol === "builtin"
        ? keepBuiltin(definition, assets, folder, frozen)
        : keepExternal(definition, folder, frozen);
    const settings = { name, about, ...kept, ...settingsOf(definition.limit ?? {}) };
    writeFileSync(draftOf(path), stringify(settings), { flush: true });
    renamePath(draftOf(path), path);
    return resolveEngine(path).player;
  } catch (error) {
    discard(path);
    throw error instanceof InputError
      ? error
      : new RunError(`${path}: not written: ${causeOf(error)}`);
  }
}

/** A copy of another program is started once, to show that it has every file that it needs. */
export async function freeze(
  { player, assets }: ResolvedEngine,
  path: string,
  about: string,
): Promise<Player> {
  const copy = saveEngine({ definition: player.definition, assets }, path, about, true);
  if (copy.definition.protocol === "builtin") return copy;
  try {
    const venue = { ...USUAL_VENUE, variant: copy.definition.variants?.[0] ?? USUAL_VENUE.variant };
    await withGreeted(copy.name, copy.definition, venue, (engine) => engine.prepare());
    return copy;
  } catch (error) {
    discard(path);
    throw new InputError(
      `the copy does not start; list all that it needs under files: ${messageOf(error)}`,
    );
  }
}
