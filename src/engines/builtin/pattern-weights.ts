// The weights file of the pattern evaluation. Its 16-byte header has the letters "DAMW" and three
// little-endian 32-bit numbers: the format version, the kernel's weight layout, and the number of
// weights. A zlib stream with a checksum comes next. It holds the low bytes of all weights and then
// their high bytes, because this order compresses better.

import { deflateSync, inflateSync } from "node:zlib";
import type { KernelExports } from "../../rules/kernel-interface.js";
import { InputError } from "../../system/errors.js";

const MAGIC = "DAMW";
const FORMAT_VERSION = 1;
const HEADER_BYTES = 16;

type Reader = Pick<KernelExports, "weightLayout" | "weightCount">;

export function makeWeights(weights: Int16Array, kernel: Reader): Uint8Array {
  const header = Buffer.alloc(HEADER_BYTES, MAGIC);
  for (const [index, value] of [FORMAT_VERSION, kernel.weightLayout(), weights.length].entries()) {
    header.writeUInt32LE(value, 4 + 4 * index);
  }
  const planes = [Uint8Array.from(weights), Uint8Array.from(weights, (weight) => weight >> 8)];
  return Buffer.concat([header, deflateSync(Buffer.concat(planes), { level: 9 })]);
}

function unpacked(stream: Uint8Array, bytes: number): Buffer | undefined {
  try {
    return inflateSync(stream, { maxOutputLength: bytes });
  } catch {
    return undefined;
  }
}

export function parseWeights(file: Uint8Array, kernel: Reader): Int16Array {
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.byteLength);
  const damaged = new InputError(
    "the weights are cut short or damaged; copy the file again, or fit them again",
  );
  if (bytes.toString("latin1", 0, 4) !== MAGIC)
    throw new InputError(
      'it is not a weights file for the pattern evaluation; "tune texel" writes one',
    );
  if (bytes.length < HEADER_BYTES) throw damaged;
  if (bytes.readUInt32LE(4) > FORMAT_VERSION)
    throw new InputError("a newer damarena wrote these weights; upgrade to use them");
  const count = kernel.weightCount();
  if (bytes.readUInt32LE(8) !== kernel.weightLayout() || bytes.readUInt32LE(12) !== count) {
    throw new InputError(
      "the weights were made for another evaluation; play them with its frozen kernel, or fit them again",
    );
  }
  const planes = unpacked(bytes.subarray(HEADER_BYTES), 2 * count);
  if (planes?.length !== 2 * count) throw damaged;
  const weights = new Int16Array(count);
  for (let index = 0; index < count; index++)
    weights[index] = (planes[index] ?? 0) | ((planes[count + index] ?? 0) << 8);
  return weights;
}
