// Keeps weights in the cache as files, for external engines to read. The weights come from a
// coordinator, or from a lab's database.

import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import {
  cacheEntry,
  fillEntry,
  isPinned,
  useEntry,
  withEntryLock,
} from "../../system/cache-entries.js";
import { contentHash } from "../../system/content-hash.js";
import { InputError } from "../../system/errors.js";
import { hashOfPath } from "../external/file-hashes.js";

/** Downloads weights by hash. Returns `null` if the coordinator does not offer them. */
export type Download = (hash: string) => Promise<Uint8Array | null>;

/**
 * Returns the path of the cached file with these weights, and downloads the file if it is missing.
 * `name` is a file name from this machine's own engine file. Downloaded weights are never kept in memory.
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
