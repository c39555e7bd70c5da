import {
  copyFileSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";

function junction(target: string, path: string): void {
  symlinkSync(target, path, "junction");
}

/**
 * Makes the file or folder `target` appear at `path` too. Windows lets anyone make a junction to a
 * folder, but not a symbolic link to a file. A hard link cannot leave its drive, and some drives
 * have no links at all.
 */
export function linkOrCopy(target: string, path: string): void {
  const isFolder = statSync(target, { throwIfNoEntry: false })?.isDirectory() === true;
  for (const link of isFolder ? [junction] : [symlinkSync, linkSync]) {
    try {
      link(target, path);
      // Wine reports success without creating the symbolic link. `lstatSync` throws in that case.
      return void lstatSync(path);
    } catch {
      // Try the next method. If none works, the copy below reports the error.
    }
  }
  if (!isFolder) return copyFileSync(target, path);
  mkdirSync(path);
  for (const name of readdirSync(target)) linkOrCopy(join(target, name), join(path, name));
}
