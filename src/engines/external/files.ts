// The files that decide an engine's play: finding them, and noticing when one changes.

import { createHash } from "node:crypto";
import { closeSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import { causeOf, InputError } from "../../input/errors.js";
import type { EngineFileHash } from "./definition.js";

const CHUNK_BYTES = 1 << 20;

function stampOf(path: string): string | undefined {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return stats && `${stats.ino} ${stats.size} ${stats.mtimeNs} ${stats.ctimeNs}`;
}

function* chunksOf(path: string): Generator<Buffer> {
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  const handle = openSync(path, "r");
  try {
    for (let got; (got = readSync(handle, chunk)) > 0;) yield chunk.subarray(0, got);
  } finally {
    closeSync(handle);
  }
}

/** A file is read again only when it has been touched. */
const known = new Map<string, { stamp: string; hash: string }>();

/** `undefined` if the file is missing. */
function hashOf(path: string): string | undefined {
  const stamp = stampOf(path);
  if (stamp === undefined) return undefined;
  if (known.get(path)?.stamp !== stamp) {
    const hash = createHash("sha256");
    for (const chunk of chunksOf(path)) hash.update(chunk);
    known.set(path, { stamp, hash: hash.digest("hex") });
  }
  return known.get(path)?.hash;
}

function filesUnder(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .toSorted()
    .flatMap((name) => filesUnder(join(path, name)));
}

/** A folder stands for all the files in it. */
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

/** The first of these files that is no longer what it was. */
export function changedFile(files: readonly EngineFileHash[]): string | undefined {
  return files.find(({ path, hash }) => hashOf(path) !== hash)?.path;
}

/** A script is read as it runs, whereas a running binary is safe from a new build. */
export function isScript(path: string): boolean {
  for (const chunk of chunksOf(path))
    return chunk.toString("latin1", 0, 2) === "#!" || /\.(bat|cmd)$/i.test(path);
  return false;
}
