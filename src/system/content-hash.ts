import { createHash } from "node:crypto";

/** The name under which kernels, books and engines are known: the SHA-256 of what they hold. */
export function contentHash(content: Uint8Array | string): string {
  return createHash("sha256").update(content).digest("hex");
}

/** A 64-bit hash, small enough to index every game by. */
export function fingerprintOf(content: string): bigint {
  return createHash("sha256").update(content).digest().readBigInt64LE();
}
