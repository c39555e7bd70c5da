// The weights file of the pattern evaluation. Its 16-byte header has the letters "DAMW" and three
// little-endian 32-bit numbers: the format version, the kernel's weight layout, and the number of
// weights. A zlib stream with a checksum comes next. It holds the low bytes of all weights and then
// their high bytes, because this order compresses better.

import { deflateSync } from "node:zlib";
import type { KernelExports } from "../../rules/kernel-interface.js";
import { InputError } from "../../system/errors.js";
import { checkVersion, HEADER_BYTES, numbers, unpacked } from "./weights-file.js";

const MAGIC = "DAMW";
const FORMAT_VERSION = 1;

type Reader = Pick<KernelExports, "weightLayout" | "weightCount">;

export function makeWeights(weights: Int16Array, kernel: Reader): Uint8Array {
  const header = [
    Buffer.from(MAGIC),
    numbers(FORMAT_VERSION, kernel.weightLayout(), weights.length),
  ];
  const planes = [Uint8Array.from(weights), Uint8Array.from(weights, (weight) => weight >> 8)];
  return Buffer.concat([...header, deflateSync(Buffer.concat(planes), { level: 9 })]);
}

export function parseWeights(file: Uint8Array, kernel: Reader): Int16Array {
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.byteLength);
  if (bytes.toString("latin1", 0, 4) !== MAGIC)
    throw new InputError(
      'it is not a weights file for the pattern evaluation; "tune texel" writes one',
    );
  checkVersion(bytes, FORMAT_VERSION);
  const count = kernel.weightCount();
  if (bytes.readUInt32LE(8) !== kernel.weightLayout() || bytes.readUInt32LE(12) !== count) {
    throw new InputError(
      "the weights were made for another evaluation; play them with its frozen kernel, or fit them again",
    );
  }
  const planes = unpacked(bytes.subarray(HEADER_BYTES), 2 * count);
  const weights = new Int16Array(count);
  for (let index = 0; index < count; index++)
    weights[index] = (planes[index] ?? 0) | ((planes[count + index] ?? 0) << 8);
  return weights;
}
