import { readFileSync, statSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";
import { causeOf, InputError } from "./errors.js";

/** True of anything that can be read like a file, a pipe included. */
export function isFile(path: string): boolean {
  try {
    return !statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** Whether `path` is `folder` or lies in it, going by their names alone. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** Whether two paths lead to one existing file, by whatever links. */
export function sameFile(path: string, other: string): boolean {
  if (!isFile(path) || !isFile(other)) return false;
  // Windows numbers its files with all 64 bits, and neighbours would round to the same number.
  const [a, b] = [statSync(path, { bigint: true }), statSync(other, { bigint: true })];
  return a.dev === b.dev && a.ino === b.ino;
}

export function readBytes(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new InputError(`cannot read ${path}: ${causeOf(error)}`);
  }
}
