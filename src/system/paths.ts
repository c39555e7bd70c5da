import { closeSync, existsSync, openSync, readSync, statSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";
import { causeOf, InputError } from "./errors.js";
import { MAX_FILE_BYTES } from "./file-limit.js";

/** Whether the path can be read like a file, which includes pipes. */
export function isFile(path: string): boolean {
  try {
    return !statSync(path).isDirectory();
  } catch {
    return false;
  }
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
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

/** Reads a file or pipe in chunks. All chunks share one buffer, so copy a chunk to keep it. */
export function* chunksOf(path: string, chunkBytes = MB): Generator<Buffer> {
  const chunk = Buffer.allocUnsafe(chunkBytes);
  const handle = openSync(path, "r");
  try {
    for (let got; (got = readSync(handle, chunk)) > 0;) yield chunk.subarray(0, got);
  } finally {
    closeSync(handle);
  }
}

/** Returns the first `bytes` bytes of a file, or the whole file if it is shorter. */
export function headOf(path: string, bytes: number): Buffer {
  const [head = Buffer.alloc(0)] = chunksOf(path, bytes);
  return head;
}

/** Reads a whole file or pipe. Returns `undefined` as soon as it is known to exceed `maxBytes`. */
export function readAtMost(path: string, maxBytes: number): Buffer | undefined {
  const { size } = statSync(path);
  if (size > maxBytes) return undefined;
  // Read in chunks, because a pipe or a device reports no size and may be endless.
  const chunks: Buffer[] = [];
  let length = 0;
  for (const chunk of chunksOf(path, Math.max(size, 64 * 1024))) {
    if ((length += chunk.length) > maxBytes) return undefined;
    chunks.push(Buffer.from(chunk));
  }
  return Buffer.concat(chunks);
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
