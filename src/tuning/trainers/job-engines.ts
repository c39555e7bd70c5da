// Loads the engines of a training job. Upgrading damarena replaces the kernel, which would change a
// built-in engine's identity. So a job keeps using the kernel that is stored with its runs.

import { findEngineFile, readEngineFile } from "../../engines/definitions/engine-file.js";
import {
  loadEngine,
  parseEngineSpec,
  type ResolvedEngine,
} from "../../engines/definitions/resolve.js";
import { isBuiltin } from "../../engines/player.js";
import { trainingStart } from "../../results/training-report.js";
import { storedAssets } from "../../run/resume-run.js";
import { loadAsset } from "../../store/assets.js";
import { stepsOfJob } from "../../store/jobs.js";
import { seatsOf } from "../../store/players.js";
import type { SubmittedInputs } from "../../store/settings.js";
import type { Store } from "../../store/store.js";
import { InputError, quoted } from "../../system/errors.js";

export interface JobEngines {
  readonly first: ResolvedEngine;
  read(spec: string): Promise<ResolvedEngine>;
  /** Loads a trained engine, and throws if its identity hash is no longer `identity`. */
  unchanged(file: string, identity: string): Promise<ResolvedEngine>;
}

interface Source {
  /** The engine from which training starts, named as on the command line. */
  readonly engine: string;
  readonly name: string;
  readonly base?: string;
  readonly submitted?: SubmittedInputs;
  readonly signal?: AbortSignal;
}

/**
 * Loads the engine of a lab's test as it was when the test was submitted. Only the `[training]`
 * table comes from the engine's current file, because a stored job must not contain a trainer's
 * command.
 */
async function asSubmitted(
  store: Store,
  { file, player }: SubmittedInputs,
  { engine, base, signal }: Source,
): Promise<ResolvedEngine> {
  const { engine: named, changes } = parseEngineSpec(engine);
  const loaded = player
    ? { file, player, assets: storedAssets(store, "the test", [player]) }
    : await loadEngine(file, changes, { signal });
  if (isBuiltin(file)) return loaded;
  const current = readEngineFile(findEngineFile(named, base));
  return {
    ...loaded,
    file: { ...file, training: isBuiltin(current) ? undefined : current.training },
  };
}

/**
 * `job` is the id of the stored job to resume, if any. Throws if that job started from a different
 * engine than the one in `source`.
 */
export async function readEngines(
  store: Store,
  job: number | undefined,
  source: Source,
): Promise<JobEngines> {
  const { engine, name, base, submitted, signal } = source;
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
    return loadEngine(file, changes, { kernel: usesOurKernel ? kernel : undefined, base, signal });
  };

  const first = await (submitted ? asSubmitted(store, submitted, source) : read(engine));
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
