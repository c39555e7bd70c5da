// The parts that the weights files of the pattern evaluation and the neural evaluation share.

import { inflateSync } from "node:zlib";
import { InputError } from "../../system/errors.js";

export const HEADER_BYTES = 16;
export const DAMAGED =
  "the weights are cut short or damaged; copy the file again, or fit them again";

/** Encodes numbers as 32-bit little-endian integers. */
export function numbers(...values: readonly number[]): Buffer {
  const bytes = Buffer.alloc(4 * values.length);
  for (const [index, value] of values.entries()) bytes.writeUInt32LE(value, 4 * index);
  return bytes;
}

export function checkVersion(file: Buffer, newestKnown: number): void {
  if (file.length < HEADER_BYTES) throw new InputError(DAMAGED);
  if (file.readUInt32LE(4) > newestKnown)
    throw new InputError("a newer damarena wrote these weights; upgrade to use them");
}

/** Decompresses a zlib stream, which must give exactly `bytes` bytes. */
export function unpacked(stream: Uint8Array, bytes: number): Uint8Array {
  try {
    const contents = inflateSync(stream, { maxOutputLength: bytes, chunkSize: bytes });
    if (contents.length === bytes) return contents;
  } catch {
    // Ignore zlib's error, because the error below is clearer.
  }
  throw new InputError(DAMAGED);
}
