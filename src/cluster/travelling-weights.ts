// The weights that cross the queue, by their hash: those of a built-in engine, and those of another
// program whose definition has a `[training]` table.

import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { trainedWeights } from "../engines/definitions/trained-weights.js";
import { checkUnchanged, hashOfPath } from "../engines/external/file-hashes.js";
import { isBuiltin, type Definition } from "../engines/player.js";
import { LIMITS, megabytes } from "../input/limits.js";
import type { Assignment } from "../run/executor.js";
import { renamePath } from "../system/busy-files.js";
import { cacheFolder } from "../system/cache.js";
import { contentHash } from "../system/content-hash.js";
import { InputError } from "../system/errors.js";
import { draftOf } from "../system/output-file.js";
import { readBytes } from "../system/paths.js";

export function weightsHashOf(definition: Definition): string | undefined {
  return isBuiltin(definition) ? definition.weights : trainedWeights(definition)?.hash;
}

/** What a coordinator offers its workers. */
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
    if (statSync(file.path).size <= LIMITS.queuedWeightsBytes)
      offer.set(file.hash, readBytes(file.path));
    else
      onWarning(
        `${file.path} is not sent to the workers: the limit is ${megabytes(LIMITS.queuedWeightsBytes)}`,
      );
  }
  return offer;
}

/** `null` if the coordinator does not offer them. */
export type Download = (hash: string) => Promise<Uint8Array | null>;

/** By the files that they will write. Runs that want the same weights wait for one download. */
const downloads = new Map<string, Promise<void>>();

async function store(file: string, hash: string, download: Download): Promise<void> {
  const bytes = await download(hash);
  if (bytes === null) throw new InputError("the coordinator does not send its weights");
  if (contentHash(bytes) !== hash) throw new InputError("the weights did not arrive whole");
  // Another worker may have stored them meanwhile, and its engines must not see the file change.
  if (hashOfPath(file) === hash) return;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(draftOf(file), bytes);
  renamePath(draftOf(file), file);
}

/**
 * The file in a worker's cache that has these weights, under a `name` of the worker's own choosing.
 * All weights from the queue are stored and found here, and none are kept in memory.
 */
export async function cachedWeights(
  hash: string,
  name: string,
  download: Download,
): Promise<string> {
  const file = join(cacheFolder(), "weights", hash, name);
  while (downloads.has(file)) await downloads.get(file)?.catch(() => {});
  if (hashOfPath(file) === hash) return file;
  const stored = store(file, hash, download).finally(() => downloads.delete(file));
  downloads.set(file, stored);
  await stored;
  return file;
}
