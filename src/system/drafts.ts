// Atomic writes. A temporary file ("draft") is written next to the target, and then renamed.

import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  realpathSync,
  statSync,
} from "node:fs";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { removeScratch, renamePath } from "./busy-files.js";
import { contentHash } from "./content-hash.js";
import { causeOf, codeOf, InputError, RunError } from "./errors.js";

const HOST = contentHash(Buffer.from(hostname())).slice(0, 8);

/** Matches the name of a temporary file, or of the `-journal` file that SQLite adds in a backup. */
const DRAFT_NAME = /\.damarena-([0-9a-f]{8})-(\d+)\.partial(-journal)?$/;

/**
 * How long to keep a temporary file that another machine wrote. We cannot check whether the process
 * that writes it is still running.
 */
const FOREIGN_DRAFT_MS = 7 * 24 * 3600 * 1000;

export function draftOf(file: string): string {
  return `${file}.damarena-${HOST}-${process.pid}.partial`;
}

export function isDraft(name: string): boolean {
  return DRAFT_NAME.test(name);
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}

export function isStaleDraft(path: string): boolean {
  const [, host, pid] = DRAFT_NAME.exec(path) ?? [];
  if (host === undefined) return false;
  return host === HOST
    ? hasEnded(Number(pid))
    : Date.now() - statSync(path).mtimeMs > FOREIGN_DRAFT_MS;
}

export function removeStaleDrafts(folder: string): void {
  try {
    for (const name of readdirSync(folder))
      if (isDraft(name) && isStaleDraft(join(folder, name))) removeScratch(join(folder, name));
  } catch {
    // Ignore the error, because a folder can be writable without being readable.
  }
}

export class Draft {
  readonly path: string;
  private readonly target: string;

  constructor(private readonly file: string) {
    this.target = existsSync(file) ? realpathSync(file) : file;
    this.path = draftOf(this.target);
    try {
      mkdirSync(dirname(this.target), { recursive: true });
      removeStaleDrafts(dirname(this.target));
      closeSync(openSync(this.path, "w"));
    } catch (error) {
      throw new InputError(`${file}: cannot write it: ${causeOf(error)}`);
    }
  }

  commit(): void {
    const descriptor = openSync(this.path, "r+");
    try {
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renamePath(this.path, this.target);
  }

  /** Deletes the temporary file, and returns the error to throw. Unrelated errors are unchanged. */
  discard(error: unknown): unknown {
    removeScratch(this.path);
    const isAboutDraft =
      error instanceof Error &&
      ("path" in error
        ? error.path === this.path
        : "syscall" in error && /^(write|fsync|close)/.test(String(error.syscall)));
    return isAboutDraft ? new RunError(`${this.file}: not written: ${causeOf(error)}`) : error;
  }
}
