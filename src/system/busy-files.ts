// Removes and renames files, with retries. Windows refuses both while a file is open or a folder is
// a working directory, for example just after a program has ended or while a virus scanner reads a
// new file.

import { renameSync, rmSync } from "node:fs";
import { codeOf } from "./errors.js";

const BUSY_CODES = new Set(["EBUSY", "EPERM", "EACCES", "ENOTEMPTY"]);
const PAUSES_MS = [10, 20, 50, 100, 200, 400, 800, 1600];

/** The retry option of `rmSync` is not enough: it gives up if a folder is busy on the first try. */
function retryWhileBusy(change: () => void): void {
  for (const pauseMs of process.platform === "win32" ? PAUSES_MS : []) {
    try {
      return change();
    } catch (error) {
      if (!BUSY_CODES.has(codeOf(error) ?? "")) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
    }
  }
  change();
}

export function renamePath(from: string, to: string): void {
  retryWhileBusy(() => renameSync(from, to));
}

/**
 * Removes a temporary file or folder. A failure is ignored, because it is no reason to stop a run.
 */
export function removeScratch(path: string): void {
  try {
    retryWhileBusy(() => rmSync(path, { recursive: true, force: true }));
  } catch {
    // Throwing here would hide the error that caused the clean-up.
  }
}
