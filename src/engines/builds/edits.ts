// The uncommitted edits of a work tree. When a run starts, they are copied into the cache and
// applied to a checkout of the last commit, so that nothing is built in the user's folder.

import {
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { copyFile } from "node:fs/promises";
import { basename, dirname, join, relative, resolve } from "node:path";
import { removeScratch } from "../../system/busy-files.js";
import { cacheEntry, fillEntry, useEntry, withEntryLock } from "../../system/cache-entries.js";
import { cacheFolder } from "../../system/cache.js";
import { contentHash } from "../../system/content-hash.js";
import { InputError } from "../../system/errors.js";
import { workTreeOf } from "../../system/git/repository.js";
import { changedPaths, type ChangedPath } from "../../system/git/work-tree.js";
import { isDatabase } from "../../system/output-file.js";
import { isFile, isFolder, isWithin, readBytes, sameFile } from "../../system/paths.js";
import { APPLICATION_ID } from "../../system/sqlite.js";
import type { ExternalFile } from "../definitions/engine-file.js";
import { isScript } from "../external/file-hashes.js";
import { filesIn, hashOfFile } from "./build-record.js";

/**
 * One edited path. With neither `hash` nor `link`, the edit deletes the file. Tuned engines store
 * these records, so the format must stay compatible.
 */
interface Edit extends ChangedPath {
  readonly hash?: string;
  readonly executable?: boolean;
  readonly link?: string;
}

const LIST = "edits.json";
const FILES = "files";
const APPLICATION_ID_OFFSET = 68;

function isOurDatabase(path: string): boolean {
  const isOurHeader = (header: Buffer): boolean =>
    header.readUInt32BE(APPLICATION_ID_OFFSET) === APPLICATION_ID;
  return (
    lstatSync(path, { throwIfNoEntry: false })?.isFile() === true && isDatabase(path, isOurHeader)
  );
}

/**
 * Whether the file belongs to damarena: part of the cache, an engine definition, a log, a database,
 * or a file whose name is a database's name followed by `-` and a suffix.
 */
function isOurs(top: string, path: string, definition: string): boolean {
  const whole = join(top, path);
  const home = dirname(resolve(definition));
  const engine = isWithin(home, whole) ? whole.slice(home.length + 1).split(/[\\/]/)[0] : undefined;
  const isDefinition =
    basename(home) === "engines" && isFile(join(home, `${engine?.replace(/\.toml$/, "")}.toml`));
  const stems = [...whole.matchAll(/-(?=[^\\/]*$)|$/g)].map(({ index }) => whole.slice(0, index));
  return (
    isDefinition ||
    sameFile(whole, definition) ||
    isWithin(cacheFolder(), whole) ||
    /\.log$/i.test(path) ||
    stems.some(isOurDatabase)
  );
}

/**
 * Whether the file was produced by the user's own build. Such a file is not copied, because make
 * could treat it as up to date.
 */
function isBuildProduct(top: string, path: string, { command, cwd = "." }: ExternalFile): boolean {
  const whole = join(top, path);
  const isProgram = [command, `${command}.exe`].some(
    (name) => resolve(top, cwd, name ?? "") === whole,
  );
  const folders = [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
  return (
    /\.(o|obj|a|lib|dll|dylib|so(\.\d+)*)$/.test(path) ||
    (isProgram && isFile(whole) && !isScript(whole)) ||
    basename(path) === "CMakeCache.txt" ||
    folders.some((folder) => existsSync(join(top, folder, "CMakeCache.txt")))
  );
}

/** Lists the uncommitted edits that affect an engine. A bare repository has none. */
export async function editedPaths(
  repository: string,
  file: ExternalFile,
): Promise<{ top: string; changes: ChangedPath[] }> {
  const top = await workTreeOf(repository);
  if (top === undefined) return { top: repository, changes: [] };
  const isLeftOut = (path: string): boolean =>
    isOurs(top, path, file.path) || (file.build.length > 0 && isBuildProduct(top, path, file));
  const changes = await changedPaths(top);
  return { top, changes: changes.filter(({ path, untracked }) => !untracked || !isLeftOut(path)) };
}

async function editAt(top: string, change: ChangedPath, signal?: AbortSignal): Promise<Edit> {
  const path = join(top, change.path);
  const stats = isFolder(dirname(path)) ? lstatSync(path, { throwIfNoEntry: false }) : undefined;
  if (stats?.isSymbolicLink() === true) return { ...change, link: readlinkSync(path) };
  if (stats?.isFile() !== true) return change;
  return {
    ...change,
    hash: await hashOfFile(path, signal),
    executable: (stats.mode & 0o100) !== 0,
  };
}

/** Copies an edited file with its timestamps. Returns whether the copy has the expected hash. */
async function copyEdit({ path, hash }: Edit, from: string, to: string): Promise<boolean> {
  if (!isFile(join(from, path))) return false;
  mkdirSync(dirname(join(to, path)), { recursive: true });
  await copyFile(join(from, path), join(to, path));
  const { atime, mtime } = statSync(join(from, path));
  utimesSync(join(to, path), atime, mtime);
  return (await hashOfFile(join(to, path))) === hash;
}

function editsIn(folder: string): Edit[] {
  return JSON.parse(readFileSync(join(folder, LIST), "utf8"));
}

async function isWhole(folder: string, list: string): Promise<boolean> {
  if (!isFile(join(folder, LIST)) || readFileSync(join(folder, LIST), "utf8") !== list)
    return false;
  for (const { path, hash } of editsIn(folder)) {
    const copy = join(folder, FILES, path);
    if (hash !== undefined && !(isFile(copy) && (await hashOfFile(copy)) === hash)) return false;
  }
  return true;
}

/** Copies any uncommitted edits into the cache, and returns the folder of the copy. */
export async function copyEdits(
  repository: string,
  file: ExternalFile,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const { top, changes } = await editedPaths(repository, file);
  if (changes.length === 0) return undefined;
  const edits: Edit[] = [];
  for (const change of changes) edits.push(await editAt(top, change, signal));
  const list = JSON.stringify(edits);
  const entry = cacheEntry("builds", `edits-${contentHash(list).slice(0, 16)}`);
  const folder = join(entry, "edits");
  const copyAll = async (): Promise<void> => {
    mkdirSync(folder);
    for (const edit of edits) {
      if (edit.hash !== undefined && !(await copyEdit(edit, top, join(folder, FILES))))
        throw new InputError(
          `${join(top, edit.path)} changed while it was being copied; try again`,
        );
    }
    writeFileSync(join(folder, LIST), list);
    useEntry(entry);
  };
  await withEntryLock(entry, { signal }, async () =>
    (await isWhole(folder, list)) ? useEntry(entry) : fillEntry(entry, copyAll),
  );
  return folder;
}

export function hashOfEdits(folder: string): string {
  return contentHash(readBytes(join(folder, LIST)));
}

export function keepEdits(folder: string, to: string): string {
  for (const path of filesIn(folder)) {
    const copy = join(to, relative(folder, path));
    mkdirSync(dirname(copy), { recursive: true });
    copyFileSync(path, copy);
  }
  return to;
}

export async function applyEdits(folder: string, checkout: string): Promise<void> {
  for (const edit of editsIn(folder)) {
    const path = join(checkout, edit.path);
    if (!isWithin(checkout, path)) throw new InputError(`${join(folder, LIST)} is damaged`);
    removeScratch(path);
    if (edit.link !== undefined) {
      mkdirSync(dirname(path), { recursive: true });
      symlinkSync(edit.link, path);
    }
    if (edit.hash === undefined) continue;
    if (!(await copyEdit(edit, join(folder, FILES), checkout)))
      throw new InputError(`${join(folder, FILES, edit.path)} is missing or has been changed`);
    // An untracked file may be the output of a generator. It keeps its old timestamp, so that make
    // generates it again.
    if (!edit.untracked) utimesSync(path, new Date(), new Date());
  }
}
