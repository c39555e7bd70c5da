// Writing a file so that it is complete or absent.

import { createWriteStream, existsSync, mkdirSync, realpathSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { removeScratch, renamePath } from "./busy-files.js";
import { causeOf, codeOf, InputError, RunError } from "./errors.js";
import { print, STANDARD_STREAM } from "./standard-stream.js";

/** So much may wait for the disk while the next text is made. */
const QUEUED_BYTES = 1024 * 1024;

/**
 * Refuses to overwrite a file. `force` is the value of `--force`, for a command that has that flag.
 */
export function refuseOverwrite(file: string, force?: boolean): void {
  if (file === STANDARD_STREAM || !existsSync(file) || force === true) return;
  throw new InputError(
    `${file} exists; ${force === undefined ? "choose another name" : "--force replaces it"}`,
  );
}

/** Where a file is written until it is complete. */
export function draftOf(file: string): string {
  return `${file}.${process.pid}.partial`;
}

/** An atomic write: `write` fills a temporary file, which is synced and then renamed to `file`. */
export async function publish(
  file: string,
  write: (draft: string) => Promise<void>,
): Promise<void> {
  const target = existsSync(file) ? realpathSync(file) : file;
  const draft = draftOf(target);
  try {
    if (existsSync(target) && statSync(target).isDirectory()) throw new Error("it is a folder");
    mkdirSync(dirname(target), { recursive: true });
    await (await open(draft, "w")).close();
  } catch (error) {
    throw new InputError(`${file}: cannot write it: ${causeOf(error)}`);
  }

  try {
    await write(draft);
    const handle = await open(draft, "r+");
    await handle.sync().finally(() => handle.close());
    renamePath(draft, target);
  } catch (error) {
    removeScratch(draft);
    const refusedBySystem = /^E[A-Z]+$/.test(codeOf(error) ?? "");
    throw refusedBySystem ? new RunError(`${file}: not written: ${causeOf(error)}`) : error;
  }
}

/** Writes text as it comes, gzipped if the name ends in `.gz`, and to standard output for `-`. */
export async function writeText(
  file: string,
  pieces: Iterable<string | Uint8Array> | AsyncIterable<string>,
  signal?: AbortSignal,
): Promise<void> {
  if (file === STANDARD_STREAM) return print(pieces, signal);
  const write = (path: string): Promise<void> =>
    /\.gz$/i.test(file)
      ? pipeline(pieces, createGzip(), createWriteStream(path), { signal })
      : pipeline(pieces, createWriteStream(path, { highWaterMark: QUEUED_BYTES }), { signal });

  // A device or a pipe must be written to, not replaced.
  const kind = existsSync(file) ? statSync(file) : undefined;
  if (kind === undefined || kind.isFile() || kind.isDirectory()) return publish(file, write);
  await write(file).catch((error: unknown) => {
    throw signal?.aborted ? error : new RunError(`${file}: not written: ${causeOf(error)}`);
  });
}
