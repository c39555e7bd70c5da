// Writing a file so that it is complete or absent.

import { createWriteStream, existsSync, mkdirSync, realpathSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { dirname } from "node:path";
import type { Writable } from "node:stream";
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
export function refuseOverwrite(file: string, force?: boolean, forceName = "--force"): void {
  if (file === STANDARD_STREAM || !existsSync(file) || force === true) return;
  throw new InputError(
    `${file} exists; ${force === undefined ? "choose another name" : `${forceName} replaces it`}`,
  );
}

/** Standard output, a device or a pipe, which must be written to from start to end, and not replaced. */
export function isStream(file: string): boolean {
  if (file === STANDARD_STREAM) return true;
  const kind = existsSync(file) ? statSync(file) : undefined;
  return kind !== undefined && !kind.isFile() && !kind.isDirectory();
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
  pieces: Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>,
  signal?: AbortSignal,
): Promise<void> {
  if (file === STANDARD_STREAM) return print(pieces, signal);
  const options = { highWaterMark: QUEUED_BYTES };
  const write = (target: Writable): Promise<void> =>
    /\.gz$/i.test(file)
      ? pipeline(pieces, createGzip(), target, { signal })
      : pipeline(pieces, target, { signal });

  // A stream that opened the draft itself could do so after an early failure has removed it.
  if (!isStream(file))
    return publish(file, async (draft) =>
      write((await open(draft, "w")).createWriteStream(options)),
    );
  await write(createWriteStream(file, options)).catch((error: unknown) => {
    throw signal?.aborted ? error : new RunError(`${file}: not written: ${causeOf(error)}`);
  });
}
