import { createHash, hash } from "node:crypto";

/** The name under which kernels, books and engines are known: the SHA-256 of what they hold. */
export function contentHash(content: Uint8Array | string): string {
  return createHash("sha256").update(content).digest("hex");
}

/** Takes the first bytes of a hash. A new buffer for each would cost more than the hashing. */
const FINGERPRINT = Buffer.alloc(8);

/** A 64-bit hash, small enough to index every game by. */
export function fingerprintOf(content: string): bigint {
  FINGERPRINT.write(hash("sha256", content, "binary"), "binary");
  return FINGERPRINT.readBigInt64LE();
}
