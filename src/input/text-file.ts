import { open } from "node:fs/promises";
import { pipeline, Readable } from "node:stream";
import { createGunzip, gunzipSync } from "node:zlib";
import { causeOf, InputError } from "../system/errors.js";
import { readAtMost } from "../system/paths.js";
import { decoderFor, type OnGuess } from "./encoding.js";
import { LIMITS, megabytes } from "./limits.js";

const CHUNK_BYTES = 128 * 1024;

function unreadable(file: string, error: unknown): InputError {
  return new InputError(`${file}: cannot read it: ${causeOf(error)}`);
}

function isGzipped(head: Buffer): boolean {
  return head[0] === 0x1f && head[1] === 0x8b;
}

async function* bytesOf(file: string): AsyncGenerator<Buffer> {
  const stream = (await open(file)).createReadStream({ highWaterMark: CHUNK_BYTES });
  try {
    // Read the first chunk to inspect it, then yield it again, because a pipe cannot be read twice.
    const pieces: AsyncIterableIterator<Buffer> = stream[Symbol.asyncIterator]();
    const first = await pieces.next();
    if (first.done === true) return;
    const head = first.value;
    const whole = (async function* (): AsyncGenerator<Buffer> {
      yield head;
      yield* pieces;
    })();

    yield* isGzipped(head)
      ? pipeline(Readable.from(whole), createGunzip({ chunkSize: CHUNK_BYTES }), () => {})
      : whole;
  } finally {
    stream.destroy();
  }
}

/** Streams a text file of any size, decompressed and decoded, with LF line endings. */
export async function* streamText(
  file: string,
  encoding?: string,
  onGuess?: OnGuess,
): AsyncGenerator<string> {
  const decode = decoderFor(encoding, onGuess);
  let head = "";
  const decoded = (bytes: Buffer | undefined): string => {
    const text = decode(bytes);
    head += text.slice(0, 32 - head.length);
    if (head.includes("\0")) throw new Error("it is not a text file");
    return text;
  };
  try {
    for await (const bytes of bytesOf(file)) yield decoded(bytes);
    yield decoded(undefined);
  } catch (error) {
    throw unreadable(file, error);
  }
}

export async function* linesIn(
  pieces: AsyncIterable<string>,
  file: string,
): AsyncGenerator<{ text: string; line: number }> {
  let line = 0;
  let unfinished = "";
  const checked = (text: string): string => {
    if (text.length <= LIMITS.lineBytes) return text;
    throw new InputError(
      `${file}:${line + 1}: a line is limited to ${megabytes(LIMITS.lineBytes)}`,
    );
  };
  for await (const piece of pieces) {
    const lines = (unfinished + piece).split("\n");
    unfinished = lines.pop() ?? "";
    for (const text of lines) yield { text: checked(text), line: ++line };
    checked(unfinished);
  }
  if (unfinished !== "") yield { text: unfinished, line: line + 1 };
}

/** Decodes what `bytesOfFile` returns, which is `undefined` if the file is larger than `maxBytes`. */
function limitedText(
  file: string,
  what: string,
  maxBytes: number,
  bytesOfFile: () => Buffer | undefined,
): string {
  try {
    const bytes = bytesOfFile();
    const decode = decoderFor();
    if (bytes !== undefined) return decode(bytes) + decode(undefined);
  } catch (error) {
    throw unreadable(file, error);
  }
  throw new InputError(`${file}: ${what} is limited to ${megabytes(maxBytes)}`);
}

function settingsText(file: string, bytesOfFile: () => Buffer | undefined): string {
  return limitedText(file, "a settings file", LIMITS.settingsFileBytes, bytesOfFile);
}

/** Reads a text file that may be gzipped. `what` names its kind, for the error about its size. */
export function readWholeText(file: string, what: string, maxBytes: number): string {
  return limitedText(file, what, maxBytes, () => {
    const bytes = readAtMost(file, maxBytes);
    if (bytes === undefined || !isGzipped(bytes)) return bytes;
    try {
      return gunzipSync(bytes, { maxOutputLength: maxBytes });
    } catch (error) {
      if (error instanceof RangeError) return undefined;
      throw error;
    }
  });
}

/** Reads a settings file. It stops reading and throws if the file exceeds the size limit. */
export function readSettingsText(file: string): string {
  return settingsText(file, () => readAtMost(file, LIMITS.settingsFileBytes));
}

/** As `readSettingsText`, but reads standard input. */
export async function readSettingsInput(): Promise<string> {
  const chunks: Buffer[] = [];
  let room = LIMITS.settingsFileBytes;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    if ((room -= chunk.length) < 0) break;
    chunks.push(chunk);
  }
  return settingsText("standard input", () => (room < 0 ? undefined : Buffer.concat(chunks)));
}
