// The weights file of the neural evaluation. It has one network for each trained variant. All
// numbers are 32-bit and little-endian:
//
//     "DAMN", the format version, the kernel's weight layout, the size of one network in bytes
//     for each network: its variant's number, its compressed size, and its zlib stream
//     the CRC-32 of everything above
//
// Decompressing takes longer than a fast game, so only the network in use is decompressed.

import { crc32, deflateSync } from "node:zlib";
import type { KernelExports } from "../../rules/kernel-interface.js";
import { numberOfRules, type Variant } from "../../rules/variant.js";
import { InputError } from "../../system/errors.js";
import { networkIn, setNetwork } from "./kernel-weights.js";
import { checkVersion, DAMAGED, HEADER_BYTES, numbers, unpacked } from "./weights-file.js";

const MAGIC = "DAMN";
const FORMAT_VERSION = 1;

type Reader = Pick<KernelExports, "networkLayout" | "networkBytes">;

/** Compressed networks by variant number. A network for a variant that we do not know is kept too. */
export type Networks = ReadonlyMap<number, Uint8Array>;

export function makeNetworks(networks: Networks, kernel: Reader): Uint8Array {
  const body = Buffer.concat([
    Buffer.from(MAGIC),
    numbers(FORMAT_VERSION, kernel.networkLayout(), kernel.networkBytes()),
    ...[...networks]
      .toSorted(([a], [b]) => a - b)
      .flatMap(([variant, packed]) => [numbers(variant, packed.length), packed]),
  ]);
  return Buffer.concat([body, numbers(crc32(body))]);
}

export function parseNetworks(file: Uint8Array, kernel: Reader): Networks {
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.byteLength);
  if (bytes.toString("latin1", 0, 4) !== MAGIC) {
    throw new InputError(
      'it is not a file of weights for the neural evaluation; "tune texel neural" writes one',
    );
  }
  const end = bytes.length - 4;
  if (end < HEADER_BYTES) throw new InputError(DAMAGED);
  checkVersion(bytes, FORMAT_VERSION);
  if (crc32(bytes.subarray(0, end)) !== bytes.readUInt32LE(end)) throw new InputError(DAMAGED);
  if (
    bytes.readUInt32LE(8) !== kernel.networkLayout() ||
    bytes.readUInt32LE(12) !== kernel.networkBytes()
  ) {
    throw new InputError(
      "the weights were made for another network; play them with its frozen kernel, or fit them again",
    );
  }

  const networks = new Map<number, Uint8Array>();
  for (let at = HEADER_BYTES; at < end;) {
    const start = at + 8;
    const next = start > end ? Infinity : start + bytes.readUInt32LE(at + 4);
    if (next > end) throw new InputError(DAMAGED);
    networks.set(bytes.readUInt32LE(at), bytes.subarray(start, next));
    at = next;
  }
  return networks;
}

/** Returns the variant's network, or the international network if the variant has none. */
export function networkFor(networks: Networks, variant: Variant): Uint8Array | undefined {
  return networks.get(numberOfRules(variant)) ?? networks.get(numberOfRules("international"));
}

export function loadNetwork(kernel: KernelExports, packed: Uint8Array | undefined): void {
  setNetwork(kernel, packed && unpacked(packed, kernel.networkBytes()));
}

/** Returns a copy of `networks` in which the network for `variant` is the one now in the kernel. */
export function withNetworkOf(
  kernel: KernelExports,
  variant: Variant,
  networks: Networks = new Map(),
): Networks {
  return new Map(networks).set(numberOfRules(variant), deflateSync(networkIn(kernel)));
}
