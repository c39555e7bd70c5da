import { closeSync, fstatSync, openSync, readSync, statSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";
import { causeOf, InputError } from "./errors.js";

/** Whether the path can be read like a file, which includes pipes. */
export function isFile(path: string): boolean {
  try {
    return !statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** Whether `path` is `folder` or is inside it. Symbolic links are not resolved. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

export function sameFile(path: string, other: string): boolean {
  if (!isFile(path) || !isFile(other)) return false;
  // Windows uses all 64 bits of a file's id, so different ids could round to the same `number`.
  const [a, b] = [statSync(path, { bigint: true }), statSync(other, { bigint: true })];
  return a.dev === b.dev && a.ino === b.ino;
}

const MB = 1024 * 1024;

/** The size limit for a weights file, and for any other file that is read into memory at once. */
const MAX_FILE_BYTES = 256 * MB;

/** Reads a whole file or pipe. Returns `undefined` as soon as it is known to exceed `maxBytes`. */
export function readAtMost(path: string, maxBytes: number): Buffer | undefined {
  const handle = openSync(path, "r");
  try {
    const { size } = fstatSync(handle);
    if (size > maxBytes) return undefined;
    // Read in chunks, because a pipe or a device reports no size and may be endless.
    const chunk = Buffer.allocUnsafe(Math.max(size, 64 * 1024));
    const chunks: Buffer[] = [];
    for (let length = 0, got; (got = readSync(handle, chunk)) > 0;) {
      if ((length += got) > maxBytes) return undefined;
      chunks.push(Buffer.from(chunk.subarray(0, got)));
    }
    return Buffer.concat(chunks);
  } finally {
    closeSync(handle);
  }
}

export function readBytes(path: string): Buffer {
  let cause = `a file of weights or of code is limited to ${MAX_FILE_BYTES / MB} MB`;
  try {
    const bytes = readAtMost(path, MAX_FILE_BYTES);
    if (bytes !== undefined) return bytes;
  } catch (error) {
    cause = causeOf(error);
  }
  throw new InputError(`cannot read ${path}: ${cause}`);
}
