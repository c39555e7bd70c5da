// Sends evaluation weights from a coordinator to its workers, which keep them in their cache.

import { statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { trainedWeights } from "../engines/definitions/trained-weights.js";
import { checkUnchanged, hashOfPath } from "../engines/external/file-hashes.js";
import { isBuiltin, type Definition } from "../engines/player.js";
import { megabytes } from "../input/limits.js";
import type { Assignment } from "../run/executor.js";
import {
  cacheEntry,
  fillEntry,
  isPinned,
  useEntry,
  withEntryLock,
} from "../system/cache-entries.js";
import { contentHash } from "../system/content-hash.js";
import { InputError } from "../system/errors.js";
import { MAX_FILE_BYTES, readBytes } from "../system/paths.js";

/**
 * Returns the hash of the weights that may be sent to workers: those of a built-in engine, or of an
 * external engine that has a `[training]` table.
 */
export function weightsHashOf(definition: Definition): string | undefined {
  return isBuiltin(definition) ? definition.weights : trainedWeights(definition)?.hash;
}

export function weightsOnOffer({
  players,
  assets,
  onWarning,
}: Assignment): Map<string, Uint8Array> {
  const hashes = new Set(players.map(({ definition }) => weightsHashOf(definition)));
  const offer = new Map([...assets].filter(([hash]) => hashes.has(hash)));
  for (const { definition } of players) {
    const file = isBuiltin(definition) ? undefined : trainedWeights(definition);
    if (file === undefined || offer.has(file.hash)) continue;
    checkUnchanged([file]);
    if (statSync(file.path).size <= MAX_FILE_BYTES) offer.set(file.hash, readBytes(file.path));
    else
      onWarning(
        `${file.path} is not sent to the workers: the limit is ${megabytes(MAX_FILE_BYTES)}`,
      );
  }
  return offer;
}

/** Downloads weights by hash. Returns `null` if the coordinator does not offer them. */
export type Download = (hash: string) => Promise<Uint8Array | null>;

/**
 * Returns the path of the cached file with these weights, and downloads the file if it is missing.
 * `name` is a file name chosen by the worker. Downloaded weights are never kept in memory.
 */
export async function cachedWeights(
  hash: string,
  name: string,
  download: Download,
): Promise<string> {
  const entry = cacheEntry("weights", hash);
  const file = join(entry, name);
  // Runs and workers that want the same weights wait for one download.
  await withEntryLock(entry, {}, async () => {
    if (hashOfPath(file) === hash) return useEntry(entry);
    const bytes = await download(hash);
    if (bytes === null) throw new InputError("the coordinator does not send its weights");
    if (contentHash(bytes) !== hash) throw new InputError("the weights did not arrive whole");
    const write = async (): Promise<void> => {
      await writeFile(file, bytes);
      useEntry(entry);
    };
    // `fillEntry` empties the cache entry first. That is not done if a run has pinned (reserved)
    // the entry, because a running engine may be reading its files.
    await (isPinned(entry) ? write() : fillEntry(entry, write));
  });
  return file;
}
