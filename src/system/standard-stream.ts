// Support for `-` as a file name, which means standard input or standard output.

import { pipeline } from "node:stream/promises";
import { codeOf } from "./errors.js";

export const STANDARD_STREAM = "-";

export const NOT_A_FILE =
  'a file is needed here, not standard input or output; write ./- for a file called "-"';

/** Streams text to standard output, and stops quietly if the reader closes the pipe. */
export async function print(
  pieces: Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>,
  signal?: AbortSignal,
): Promise<void> {
  await pipeline(pieces, process.stdout, { end: false, signal }).catch((error: unknown) => {
    if (codeOf(error) !== "EPIPE") throw error;
  });
}
