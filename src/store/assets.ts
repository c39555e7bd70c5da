// Stores the engine code and books of runs, so a run can be resumed after a rebuild or an upgrade.

import { deflateSync, inflateSync } from "node:zlib";
import type { Assets } from "../engines/player.js";
import { contentHash } from "../system/content-hash.js";
import type { Store } from "./store.js";

/** A larger asset is not compressed, because that would block the main thread for seconds. */
const MAX_COMPRESSED_BYTES = 32 * 1024 * 1024;

/** Returns `undefined` if the asset is missing or does not match its hash. */
export function loadAsset(store: Store, hash: string): Uint8Array | undefined {
  const deflated = store.value<Buffer>("SELECT bytes FROM assets WHERE hash = ?", hash);
  try {
    const bytes = deflated && inflateSync(deflated);
    return bytes !== undefined && contentHash(bytes) === hash ? bytes : undefined;
  } catch {
    return undefined;
  }
}

export function hasAsset(store: Store, hash: string): boolean {
  return store.sql("SELECT 1 FROM assets WHERE hash = ?").get(hash) !== undefined;
}

export function saveAssets(store: Store, assets: Assets): void {
  for (const [hash, bytes] of assets) {
    if (hasAsset(store, hash)) continue;
    const level = bytes.length > MAX_COMPRESSED_BYTES ? 0 : 1;
    store.sql("INSERT INTO assets VALUES (?, ?)").run(hash, deflateSync(bytes, { level }));
  }
}
