// Writes the files that users ask for. An output is either complete or absent, replaces an existing
// file only with `force`, and never replaces a database or an input.

import { createWriteStream, existsSync, realpathSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { Draft } from "./drafts.js";
import { causeOf, InputError, RunError } from "./errors.js";
import { headOf, isFolder, sameFile } from "./paths.js";
import { print, STANDARD_STREAM } from "./standard-stream.js";

/** The size of the write buffer, which lets the next text be generated while the disk is busy. */
const QUEUED_BYTES = 1024 * 1024;

/** An SQLite file starts with this text. Byte 18 is 1 unless the database is in WAL mode. */
const SQLITE_MAGIC = "SQLite format 3\0";
const JOURNAL_MODE_BYTE = 18;
const SQLITE_HEADER_BYTES = 100;

export interface Output {
  /** The path, or `-` for standard output. */
  readonly file: string;
  readonly force?: boolean;
  /**
   * The name of the `force` option in messages: `--force` by default, or `null` if the user has no
   * such option.
   */
  readonly forceName?: string | null;
  readonly inputs?: readonly (string | undefined)[];
  /** Whether the output is a database backup. It may replace an older, unmodified backup. */
  readonly isBackup?: boolean;
  /** Throws if the existing file must be kept, even with `force`. */
  readonly checkReplaceable?: () => void;
}

/** Whether this is standard output, a device or a pipe, which we write to but never replace. */
export function isStream(file: string): boolean {
  if (file === STANDARD_STREAM) return true;
  const kind = existsSync(file) ? statSync(file) : undefined;
  return kind !== undefined && !kind.isFile() && !kind.isDirectory();
}

/** Whether the file is an SQLite database that is in use, or whose header passes `accepts`. */
export function isDatabase(file: string, accepts: (header: Buffer) => boolean): boolean {
  // Do not read a database that may be open: closing the file would release our locks on it.
  if (existsSync(`${file}-wal`)) return true;
  try {
    if (!statSync(file).isFile()) return false;
    const header = headOf(file, SQLITE_HEADER_BYTES);
    return header.indexOf(SQLITE_MAGIC) === 0 && accepts(header);
  } catch {
    // The file is missing or unreadable. The caller gets that error when it uses the file.
    return false;
  }
}

export function refuseDatabase(file: string, exceptBackup = false): void {
  if (isStream(file)) return;
  const real = existsSync(file) ? realpathSync(file) : file;
  const owner = real.replace(/-(wal|shm|journal)$/, "");
  const mayBeReplaced = (header: Buffer): boolean =>
    exceptBackup && owner === real && header[JOURNAL_MODE_BYTE] === 1;
  if (!isDatabase(owner, (header) => !mayBeReplaced(header))) return;
  const what = existsSync(owner)
    ? "that is a database, which is never replaced"
    : `${owner}-wal is the log of a database of that name`;
  throw new InputError(`${file}: ${what}; choose another name`);
}

/** Throws if the output must not be written. Commands also call this early, to fail fast. */
export function checkedOutput(output: Output): Output {
  const { file, force = false, forceName = "--force", inputs = [], isBackup } = output;
  if (isStream(file)) return output;
  if (inputs.some((input) => input !== undefined && sameFile(file, input)))
    throw new InputError(`${file}: that is an input, which is never replaced; choose another name`);
  refuseDatabase(file, isBackup);
  if (!existsSync(file)) return output;
  if (isFolder(file)) throw new InputError(`${file}: cannot write it: it is a folder`);
  output.checkReplaceable?.();
  if (force) return output;
  const remedy = forceName === null ? "choose another name" : `${forceName} replaces it`;
  throw new InputError(`${file} exists; ${remedy}`);
}

/** Throws if the output cannot be created. Call this before work that would be lost without it. */
export function checkWritable({ file }: Output): void {
  if (!isStream(file)) new Draft(file).discard(undefined);
}

/** Writes atomically: `write` fills a temporary file, which then replaces the output file. */
export async function publish(
  output: Output,
  write: (draft: string) => Promise<void>,
): Promise<void> {
  const draft = new Draft(checkedOutput(output).file);
  try {
    await write(draft.path);
    // Check again, because the file may have been created during a long write.
    checkedOutput(output);
    draft.commit();
  } catch (error) {
    throw draft.discard(error);
  }
}

export function publishSync(output: Output, write: (draft: string) => void): void {
  const draft = new Draft(checkedOutput(output).file);
  try {
    write(draft.path);
    checkedOutput(output);
    draft.commit();
  } catch (error) {
    throw draft.discard(error);
  }
}

/** Streams text to a file, or to standard output for `-`. A name ending in `.gz` is gzipped. */
export async function writeText(
  output: Output,
  pieces: Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>,
  signal?: AbortSignal,
): Promise<void> {
  const { file } = output;
  if (file === STANDARD_STREAM) return print(pieces, signal);
  const options = { highWaterMark: QUEUED_BYTES };
  const write = (target: Writable): Promise<void> =>
    /\.gz$/i.test(file)
      ? pipeline(pieces, createGzip(), target, { signal })
      : pipeline(pieces, target, { signal });

  // Open the temporary file before creating the stream. A stream that opens the file itself does so
  // asynchronously, and could create the file again after it was deleted because of an error.
  if (!isStream(file))
    return publish(output, async (draft) =>
      write((await open(draft, "w")).createWriteStream(options)),
    );
  await write(createWriteStream(file, options)).catch((error: unknown) => {
    throw signal?.aborted ? error : new RunError(`${file}: not written: ${causeOf(error)}`);
  });
}
