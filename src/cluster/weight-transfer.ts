// Sends weights and engines' own books from a coordinator to its workers, which cache them.

import { statSync } from "node:fs";
import { trainedWeights } from "../engines/definitions/trained-weights.js";
import { checkUnchanged } from "../engines/external/file-hashes.js";
import { isBuiltin, type Definition } from "../engines/player.js";
import { megabytes } from "../input/limits.js";
import type { Assignment } from "../run/executor.js";
import { MAX_FILE_BYTES } from "../system/file-limit.js";
import { readBytes } from "../system/paths.js";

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
  const hashes = new Set(
    players.flatMap(({ definition }) => [weightsHashOf(definition), definition.ownBook?.hash]),
  );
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
