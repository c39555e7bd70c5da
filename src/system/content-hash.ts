import { createHash, hash } from "node:crypto";

/** Returns the SHA-256 hash that identifies a kernel, book or engine. */
export function contentHash(content: Uint8Array | string): string {
  return createHash("sha256").update(content).digest("hex");
}

/** A reused buffer for a hash's first 8 bytes, because allocating costs more than hashing. */
const FINGERPRINT = Buffer.alloc(8);

/** Returns a 64-bit hash, which is small enough to store in an index of all games. */
export function fingerprintOf(content: string): bigint {
  FINGERPRINT.write(hash("sha256", content, "binary"), "binary");
  return FINGERPRINT.readBigInt64LE();
}
