// Reading a job's engines. A built-in engine's identity covers its kernel, which an upgrade replaces,
// so a job keeps the kernel that its runs have stored.

import { findEngineFile, readEngineFile } from "../../engines/definitions/engine-file.js";
import {
  loadEngine,
  parseEngineSpec,
  type ResolvedEngine,
} from "../../engines/definitions/resolve.js";
import { isBuiltin } from "../../engines/player.js";
import { loadAsset } from "../../store/assets.js";
import { seatsOf } from "../../store/players.js";
import { runNamed } from "../../store/runs.js";
import type { Store } from "../../store/store.js";
import { roundRunName, roundsOf, trainingNamed } from "../../store/trainings.js";

function storedKernel(store: Store, name: string): Uint8Array | undefined {
  const job = trainingNamed(store, name);
  // A job of release 0.1.0 has runs, but no record.
  const runs =
    job === undefined
      ? [runNamed(store, roundRunName({ name }, 1, "games")) ?? null]
      : roundsOf(store, job).flatMap((round) => Object.values(round.runs));
  const [player] = runs.flatMap((run) => (run === null ? [] : seatsOf(store, run)));
  return player !== undefined && isBuiltin(player.definition)
    ? loadAsset(store, player.definition.kernel)
    : undefined;
}

/** Gives a `resolveEngine` for the job of this name. */
export function engineReader(
  store: Store,
  name: string,
  signal?: AbortSignal,
): (spec: string) => Promise<ResolvedEngine> {
  const kernel = storedKernel(store, name);
  return (spec) => {
    const { engine, changes } = parseEngineSpec(spec);
    const file = readEngineFile(findEngineFile(engine));
    const isOurs = isBuiltin(file) && file.kernel === undefined;
    return loadEngine(file, changes, { kernel: isOurs ? kernel : undefined, signal });
  };
}
