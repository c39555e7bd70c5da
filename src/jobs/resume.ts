import { insertJob, jobOfRun, saveJobStep, type Job } from "../store/jobs.js";
import type { Run } from "../store/runs.js";
import { isPlayed } from "../store/settings.js";
import type { Store } from "../store/store.js";
import { InputError } from "../system/errors.js";

/** Returns the job to continue when a run is resumed. `pairs` is an optional new run length. */
export function jobToResume(store: Store, { id, name, settings }: Run, pairs?: number): Job {
  const job = jobOfRun(store, id);
  if (!isPlayed(settings)) {
    // Earlier releases did not store the settings of a fit.
    if (job?.spec["choices"] === undefined)
      throw new InputError(`run ${id} plays no games; to finish it, give its command again`);
    if (pairs !== undefined) throw new InputError(`run ${id} plays no games to extend`);
  }
  if (job !== undefined) return job;
  // Another program stored this run without a job, so create a job that has only this run.
  return store.write(() => {
    const own = insertJob(store, { kind: "play", name, spec: {}, state: "interrupted" });
    saveJobStep(store, own.id, { key: "run", run: id });
    return own;
  });
}
