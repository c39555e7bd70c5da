import { createHash } from "node:crypto";
import { readdirSync, statSync, type Stats } from "node:fs";
import { join, relative, sep } from "node:path";
import { contentHash } from "../../system/content-hash.js";
import { causeOf, InputError } from "../../system/errors.js";
import { chunksOf, headOf, isFolder } from "../../system/paths.js";
import type { SeenHashes } from "../running-engine.js";
import type { EngineFileHash, ExternalDefinition } from "./definition.js";

const BULKY_BYTES = 1 << 30;
const MAX_ENTRIES = 100_000;

function statsOf(path: string): Stats | undefined {
  return statSync(path, { throwIfNoEntry: false });
}

function isUntouched(before: Stats, now: Stats): boolean {
  return (["ino", "size", "mtimeMs", "ctimeMs"] as const).every((key) => before[key] === now[key]);
}

/** A cache of hashes. A file is read again only if its size, times or inode have changed. */
const known = new Map<string, { stats: Stats; hash: string }>();

function hashOf(path: string, stats = statsOf(path)): string | undefined {
  if (stats === undefined) return undefined;
  // A device may be endless, and a pipe cannot be read again to detect a change.
  if (!stats.isFile()) throw new InputError(`${path} is not a regular file`);
  const last = known.get(path);
  if (last !== undefined && isUntouched(last.stats, stats)) return last.hash;
  const hasher = createHash("sha256");
  for (const chunk of chunksOf(path)) hasher.update(chunk);
  const hash = hasher.digest("hex");
  known.set(path, { stats, hash });
  return hash;
}

function filesUnder(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .toSorted()
    .flatMap((name) => filesUnder(join(path, name)));
}

/** Hashes the given files, and all files under the given folders. */
export function hashFiles(paths: readonly string[]): EngineFileHash[] {
  const hashes = paths.flatMap((listed) => {
    try {
      return filesUnder(listed).map((path) => [path, hashOf(path) ?? ""] as const);
    } catch (error) {
      throw new InputError(`cannot read ${listed}: ${causeOf(error)}`);
    }
  });
  return [...new Map(hashes)].map(([path, hash]) => ({ path, hash }));
}

export function contentsOf(folder: string): { path: string; bytes: number }[] {
  const found = [];
  const paths = [folder];
  // Paths that are appended inside the loop are visited too.
  for (const path of paths) {
    const stats = statsOf(path);
    if (stats?.isFile() === true) found.push({ path, bytes: stats.size });
    if (stats?.isDirectory() !== true) continue;
    for (const name of readdirSync(path).toSorted()) paths.push(join(path, name));
    if (paths.length > MAX_ENTRIES)
      throw new InputError(`${folder} holds more than ${MAX_ENTRIES} files`);
  }
  return found;
}

/** Whether a folder is too large to hash or copy quickly, such as a large tablebase. */
export function isBulky(contents: readonly { bytes: number }[]): boolean {
  return contents.reduce((sum, { bytes }) => sum + bytes, 0) > BULKY_BYTES;
}

/** Hashes a file or folder. For a very large folder, only file names and sizes are hashed. */
export function hashOfPath(path: string): string | undefined {
  const stats = statsOf(path);
  if (stats?.isDirectory() !== true) return hashOf(path, stats);
  const contents = contentsOf(path);
  const bulky = isBulky(contents);
  const lines = contents.map(
    (file) =>
      `${relative(path, file.path).replaceAll(sep, "/")} ${bulky ? file.bytes : hashOf(file.path)}`,
  );
  return contentHash(lines.join("\n"));
}

export function hashedFiles({ files, named = [] }: ExternalDefinition): EngineFileHash[] {
  return [...files, ...named.flatMap(({ path, hash }) => (hash === null ? [] : { path, hash }))];
}

/** Returns the first of these files whose hash has changed. */
export function changedFile(
  files: readonly EngineFileHash[],
  seen: SeenHashes = new Map(),
): string | undefined {
  for (const { path, hash } of files) {
    if (!seen.has(path)) seen.set(path, hashOfPath(path));
    if (seen.get(path) !== hash) return path;
  }
  return undefined;
}

/**
 * Whether the file is a script. Editing a script can affect a running engine, but rebuilding a
 * binary cannot.
 */
export function isScript(path: string): boolean {
  return !isFolder(path) && (headOf(path, 2).toString() === "#!" || /\.(bat|cmd)$/i.test(path));
}

export function checkUnchanged(files: readonly EngineFileHash[], seen?: SeenHashes): void {
  const path = changedFile(files, seen);
  if (path === undefined) return;
  throw new InputError(
    `${path} has changed since the run began; put the old file back to go on, or start a new run. ` +
      'A copy made by "engine freeze" is safe from a new build. ' +
      "If the engine writes there itself, list its option or the path under unhashed",
  );
}
