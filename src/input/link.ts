import { copyFileSync, linkSync, statSync, symlinkSync } from "node:fs";

/**
 * Makes the file or folder `target` appear at `path` too. Windows lets anyone make a junction to a
 * folder, but not a symbolic link to a file, and a hard link cannot leave its drive.
 */
export function linkOrCopy(target: string, path: string): void {
  const isFolder = statSync(target, { throwIfNoEntry: false })?.isDirectory() === true;
  if (isFolder) return symlinkSync(target, path, "junction");
  for (const link of [symlinkSync, linkSync]) {
    try {
      return link(target, path);
    } catch {
      // If no way works, the copy says why.
    }
  }
  copyFileSync(target, path);
}
