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
      // Wine reports a symbolic link as made without making it, and then this throws.
      return void lstatSync(path);
    } catch {
      // If no way works, the copy says why.
    }
  }
  if (!isFolder) return copyFileSync(target, path);
  mkdirSync(path);
  for (const name of readdirSync(target)) linkOrCopy(join(target, name), join(path, name));
}
