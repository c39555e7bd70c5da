import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { stringify } from "smol-toml";
import { kernelBytes, rulesKernel } from "../../rules/kernel-file.js";
import { removeScratch } from "../../system/busy-files.js";
import { contentHash } from "../../system/content-hash.js";
import { draftOf, isStaleDraft } from "../../system/drafts.js";
import { causeOf, InputError, messageOf, quoted, RunError } from "../../system/errors.js";
import { checkedOutput, publishSync } from "../../system/output-file.js";
import { isFolder, isWithin } from "../../system/paths.js";
import { optionsOfKernel } from "../builtin/kernel-options.js";
import { startOptionsFor } from "../external/external-engine.js";
import { hashedFiles } from "../external/file-hashes.js";
import { withEngineProcess } from "../external/start.js";
import type { TrainingTable } from "../external/training-table.js";
import { settingsOf } from "../limit.js";
import { defaultsOf } from "../options.js";
import {
  isBuiltin,
  type Assets,
  type BuiltinDefinition,
  type Definition,
  type Player,
} from "../player.js";
import { ENGINE_FOLDER, engineNames } from "./engine-file.js";
import { resolveEngine, type ResolvedEngine } from "./resolve.js";
import { frozenSettings, linkedSettings, type Settings } from "./write-definition.js";

const UNFINISHED = "unfinished-engine";

/** Whether a killed process left this folder half-written, as shown by a leftover marker. */
function isAbandoned(folder: string): boolean {
  const names = isFolder(folder) ? readdirSync(folder) : [];
  return names.some((name) => name.startsWith(UNFINISHED) && isStaleDraft(join(folder, name)));
}

/** Returns the path for saving an engine with this name. Throws if the engine already exists. */
export function placeFor(name: string): string {
  const isPath = /\.toml$/i.test(name);
  if (!isPath && !/^[\p{L}\d][\p{L}\d._+-]*$/u.test(name)) {
    throw new InputError(`${quoted(name)} cannot name an engine; use letters, digits and . _ + -`);
  }
  const path = isPath ? name : join(ENGINE_FOLDER, `${name}.toml`);
  if (!isPath && engineNames().includes(name)) {
    throw new InputError(`there is already an engine ${quoted(name)}; choose another name`);
  }
  const folder = path.replace(/\.toml$/i, "");
  if (!existsSync(path) && isAbandoned(folder)) removeScratch(folder);
  const taken = [path, folder].find((entry) => existsSync(entry));
  if (taken !== undefined) throw new InputError(`${taken} exists; choose another name`);
  return path;
}

export function tunedStem(original: string): string {
  return `${original.replace(/[^\p{L}\d._+-]/gu, "-")}-tuned`;
}

export function tunedName(original: string, ending = ""): string {
  const taken = engineNames();
  const stem = tunedStem(original) + ending;
  let name = stem;
  for (let copy = 2; taken.includes(name); copy++) name = `${stem}-${copy}`;
  return name;
}

export interface EngineParts {
  readonly definition: Definition;
  readonly assets: Assets;
  readonly training?: TrainingTable;
}

/** Writes an asset into the engine's folder, and returns its path for the engine file. */
function keepAsset(assets: Assets, hash: string, folder: string, name: string): string {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), assets.get(hash) ?? "", { flush: true });
  return `${basename(folder)}/${name}`;
}

function keepBuiltin(
  { kernel, weights, options }: BuiltinDefinition,
  assets: Assets,
  folder: string,
  frozen: boolean,
): Settings {
  const kept = (name: string, hash: string): string => keepAsset(assets, hash, folder, name);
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

function discard(path: string, withFolder = true): void {
  removeScratch(path);
  if (withFolder) removeScratch(path.replace(/\.toml$/i, ""));
}

/**
 * Saves an engine. With `frozen`, the saved engine gets its own copy of the kernel or program.
 * Without `frozen`, it refers to the original files. The engine file is written last and
 * atomically, so any engine that can be found is complete.
 */
export async function saveEngine(
  { definition, assets, training }: EngineParts,
  path: string,
  about: string,
  { frozen = false, signal }: { readonly frozen?: boolean; readonly signal?: AbortSignal } = {},
): Promise<ResolvedEngine> {
  const name = basename(path).replace(/\.toml$/i, "");
  const folder = resolve(dirname(path), name);
  // Another process may have created an engine with this name since `placeFor` checked it.
  const output = checkedOutput({ file: path, forceName: null });
  // If the folder already exists, a trainer has put weights there. A failed save must keep them.
  const isNewFolder = !existsSync(folder);
  try {
    const mark = draftOf(join(folder, UNFINISHED));
    if (isNewFolder) mkdirSync(mark, { recursive: true });
    const kept = isBuiltin(definition)
      ? keepBuiltin(definition, assets, folder, frozen)
      : (frozen ? frozenSettings : linkedSettings)(definition, folder);
    const { odds, limit, ownBook } = definition;
    const book = ownBook && keepAsset(assets, ownBook.hash, folder, "damarena-book.pdn");
    const limits = odds === undefined ? settingsOf(limit ?? {}) : { odds };
    const settings = { name, about, own_book: book, ...kept, ...limits, training };
    // Remove the "unfinished" marker only after the engine file is written. Otherwise, a killed
    // process could leave an unmarked folder that prevents saving under this name again.
    publishSync(output, (draft) => writeFileSync(draft, stringify(settings)));
    if (isNewFolder) removeScratch(readdirSync(folder).length === 1 ? folder : mark);
    return await resolveEngine(path, { signal });
  } catch (error) {
    // An abort interrupts only the build. The saved engine is already complete, so keep it.
    signal?.throwIfAborted();
    discard(path, isNewFolder);
    throw error instanceof InputError || error instanceof RunError
      ? error
      : new RunError(`${path}: not written: ${causeOf(error)}`);
  }
}

/** Starts the frozen copy of an external engine once, to check that no file is missing. */
export async function checkFrozen(copy: Player, path: string): Promise<void> {
  if (isBuiltin(copy.definition)) return;
  const folder = resolve(path.replace(/\.toml$/i, ""));
  const shared = hashedFiles(copy.definition).find((file) => !isWithin(folder, file.path));
  if (shared !== undefined) {
    discard(path);
    throw new InputError(`the copy would still use ${shared.path}; name it by a relative path`);
  }
  try {
    const startOptions = startOptionsFor(copy.definition);
    await withEngineProcess(copy.name, copy.definition, startOptions, (engine) => engine.prepare());
  } catch (error) {
    discard(path);
    throw new InputError(
      `the copy does not start; list all that it needs under files: ${messageOf(error)}`,
    );
  }
}
