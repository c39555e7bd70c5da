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

/** The file in a worker's cache that has these weights, under a `name` of the worker's own choosing. */
export async function cachedWeights(
  hash: string,
  name: string,
  download: () => Promise<Uint8Array>,
): Promise<string> {
  const file = join(cacheFolder(), "weights", hash, name);
  if (hashOfPath(file) === hash) return file;
  const bytes = await download();
  // Another run may have wanted them meanwhile, and its engines must not see the file change.
  if (hashOfPath(file) === hash) return file;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(draftOf(file), bytes);
  renamePath(draftOf(file), file);
  return file;
}
