// The one rule for every file that a user asks for: it is complete or absent, it replaces another
// only with `force`, and it never replaces a database or an input.

import {
  closeSync,
  createWriteStream,
  existsSync,
  openSync,
  readSync,
  realpathSync,
  statSync,
} from "node:fs";
import { open } from "node:fs/promises";
import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { Draft } from "./drafts.js";
import { causeOf, InputError, RunError } from "./errors.js";
import { sameFile } from "./paths.js";
import { print, STANDARD_STREAM } from "./standard-stream.js";

/** So much may wait for the disk while the next text is made. */
const QUEUED_BYTES = 1024 * 1024;

/** SQLite's files begin with this, then two bytes of page size, then 1 unless they are in WAL mode. */
const SQLITE_MAGIC = "SQLite format 3\0";
const JOURNAL_MODE_BYTE = 18;

export interface Output {
  /** `-` is standard output. */
  readonly file: string;
  readonly force?: boolean;
  /** What the user calls `force`. `--force` by default, and `null` if there is no such choice. */
  readonly forceName?: string | null;
  /** The files that the output is made from. */
  readonly inputs?: readonly (string | undefined)[];
  /** A backup may replace an earlier one, unless that has since been written to. */
  readonly isBackup?: boolean;
}

/** Standard output, a device or a pipe, which must be written to from start to end, and not replaced. */
export function isStream(file: string): boolean {
  if (file === STANDARD_STREAM) return true;
  const kind = existsSync(file) ? statSync(file) : undefined;
  return kind !== undefined && !kind.isFile() && !kind.isDirectory();
}

/** The first bytes of a plain file, or none if it cannot be read. */
function headOf(file: string): Buffer {
  const head = Buffer.alloc(JOURNAL_MODE_BYTE + 1);
  try {
    const descriptor = openSync(file, "r");
    readSync(descriptor, head);
    closeSync(descriptor);
  } catch {
    // The write that follows reports the cause.
  }
  return head;
}

function isDatabase(file: string, exceptBackup = false): boolean {
  // Closing a descriptor of an open database would drop this process's locks on it.
  if (existsSync(`${file}-wal`)) return true;
  if (!existsSync(file) || !statSync(file).isFile()) return false;
  const head = headOf(file);
  return head.includes(SQLITE_MAGIC) && !(exceptBackup && head[JOURNAL_MODE_BYTE] === 1);
}

/** Refuses a database, and the journals that SQLite keeps beside one. */
export function refuseDatabase(file: string, exceptBackup = false): void {
  if (isStream(file)) return;
  const real = existsSync(file) ? realpathSync(file) : file;
  const owner = real.replace(/-(wal|shm|journal)$/, "");
  if (!isDatabase(owner, exceptBackup && owner === real)) return;
  const what = existsSync(owner)
    ? "that is a database, which is never replaced"
    : `${owner}-wal is the log of a database of that name`;
  throw new InputError(`${file}: ${what}; choose another name`);
}

/** Every write checks this itself. A command calls it too, to refuse before it does any work. */
export function checkedOutput(output: Output): Output {
  const { file, force = false, forceName = "--force", inputs = [], isBackup } = output;
  if (isStream(file)) return output;
  if (inputs.some((input) => input !== undefined && sameFile(file, input)))
    throw new InputError(`${file}: that is an input, which is never replaced; choose another name`);
  refuseDatabase(file, isBackup);
  if (!existsSync(file)) return output;
  if (statSync(file).isDirectory())
    throw new InputError(`${file}: cannot write it: it is a folder`);
  if (force) return output;
  const remedy = forceName === null ? "choose another name" : `${forceName} replaces it`;
  throw new InputError(`${file} exists; ${remedy}`);
}

/** An atomic write: `write` fills a draft, which then takes the place of the file. */
export async function publish(
  output: Output,
  write: (draft: string) => Promise<void>,
): Promise<void> {
  const draft = new Draft(checkedOutput(output).file);
  try {
    await write(draft.path);
    // The file may have appeared during a long write.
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

/** Writes text as it comes, gzipped if the name ends in `.gz`, and to standard output for `-`. */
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

  // A stream that opened the draft itself could do so after an early failure has removed it.
  if (!isStream(file))
    return publish(output, async (draft) =>
      write((await open(draft, "w")).createWriteStream(options)),
    );
  await write(createWriteStream(file, options)).catch((error: unknown) => {
    throw signal?.aborted ? error : new RunError(`${file}: not written: ${causeOf(error)}`);
  });
}
