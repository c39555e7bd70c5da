import { copyFileSync, linkSync, lstatSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { isFolder } from "./paths.js";

function junction(target: string, path: string): void {
  symlinkSync(target, path, "junction");
}

/**
 * Links `path` to the file or folder `target`, or copies `target` if no link works. On Windows, any
 * user can make a junction to a folder, but a symbolic link to a file needs privileges. A hard link
 * cannot cross drives, and some drives support no links.
 */
export function linkOrCopy(target: string, path: string): void {
  for (const link of isFolder(target) ? [junction] : [symlinkSync, linkSync]) {
    try {
      link(target, path);
      // Wine reports success without creating the symbolic link. `lstatSync` throws in that case.
      return void lstatSync(path);
    } catch {
      // Try the next method. If none works, the copy below reports the error.
    }
  }
  if (!isFolder(target)) return copyFileSync(target, path);
  mkdirSync(path);
  for (const name of readdirSync(target)) linkOrCopy(join(target, name), join(path, name));
}
