// Reading the engines of a training job. A built-in engine's identity covers its kernel, which an
// upgrade replaces, so a job keeps using the kernel that its runs have stored.

import { findEngineFile, readEngineFile } from "../../engines/definitions/engine-file.js";
import {
  loadEngine,
  parseEngineSpec,
  type ResolvedEngine,
} from "../../engines/definitions/resolve.js";
import { isBuiltin } from "../../engines/player.js";
import { trainingStart } from "../../results/training-report.js";
import { loadAsset } from "../../store/assets.js";
import { stepsOfJob } from "../../store/jobs.js";
import { seatsOf } from "../../store/players.js";
import type { Store } from "../../store/store.js";
import { InputError, quoted } from "../../system/errors.js";

export interface JobEngines {
  readonly first: ResolvedEngine;
  read(spec: string): Promise<ResolvedEngine>;
  /** Reads a trained engine, and throws if it no longer has this identity. */
  unchanged(file: string, identity: string): Promise<ResolvedEngine>;
}

interface Source {
  /** The first engine, as a user names it. */
  readonly engine: string;
  /** The name of the job. */
  readonly name: string;
  readonly base?: string;
  readonly signal?: AbortSignal;
}

/** `job` is the number of the job, if it has been stored. Throws if that was begun by another engine. */
export async function readEngines(
  store: Store,
  job: number | undefined,
  { engine, name, base, signal }: Source,
): Promise<JobEngines> {
  const steps = job === undefined ? [] : stepsOfJob(store, job);
  const [player] = steps.flatMap(({ run }) => (run === null ? [] : seatsOf(store, run)));
  const kernel =
    player !== undefined && isBuiltin(player.definition)
      ? loadAsset(store, player.definition.kernel)
      : undefined;
  const read = (spec: string): Promise<ResolvedEngine> => {
    const { engine: named, changes } = parseEngineSpec(spec);
    const file = readEngineFile(findEngineFile(named, base));
    const usesOurKernel = isBuiltin(file) && file.kernel === undefined;
    return loadEngine(file, changes, { kernel: usesOurKernel ? kernel : undefined, signal });
  };

  const first = await read(engine);
  if (player !== undefined && trainingStart(steps).identity !== first.player.identity)
    throw new InputError(
      `the job ${quoted(name)} was begun by another engine; choose another --name`,
    );
  return {
    first,
    read,
    async unchanged(file, identity) {
      const trained = await read(file);
      if (trained.player.identity === identity) return trained;
      throw new InputError(
        `${file} is no longer the engine that was tested; put its files back, or choose another --name`,
      );
    },
  };
}
