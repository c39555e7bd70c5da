// Copies the jobs of one database into another, after their runs have been copied.

import { InputError } from "../../system/errors.js";
import {
  insertJob,
  jobsWhere,
  latestJobFor,
  saveJobStep,
  setJobSpec,
  setJobState,
  stepsOfJob,
  type Job,
  type JobStep,
} from "../jobs.js";
import type { Store } from "../store.js";

/**
 * Returns the `steps` that have a run or a result which the stored `job` lacks. Returns `undefined`
 * on a conflict, where the same step has two different runs.
 */
function stepsBeyond(store: Store, job: Job, steps: readonly JobStep[]): JobStep[] | undefined {
  const stored = new Map(stepsOfJob(store, job.id).map((step) => [step.key, step]));
  const further: JobStep[] = [];
  for (const step of steps) {
    const { run = null, result = null } = stored.get(step.key) ?? {};
    if (run !== null && step.run !== null && run !== step.run) return undefined;
    if ((run === null && step.run !== null) || (result === null && step.result !== null))
      further.push(step);
  }
  return further;
}

/**
 * Merges one job into `target`. If it conflicts with the copy there, both copies are kept. A merged
 * job is never added to a lab's queue.
 */
function mergeJob(target: Store, job: Job, steps: readonly JobStep[]): void {
  const state = job.state === "finished" || job.state === "failed" ? job.state : "interrupted";
  for (const twin of jobsWhere(target, "uid = ? ORDER BY id", job.uid)) {
    const further = stepsBeyond(target, twin, steps);
    if (further === undefined) continue;
    if (further.length > 0 && twin.state === "running")
      throw new InputError(`job ${twin.id} is being run by another process; stop that one first`);
    for (const step of further) saveJobStep(target, twin.id, step);
    const hasAllSteps = stepsOfJob(target, twin.id).length === steps.length;
    const isAhead = further.length > 0 || (state === "finished" && twin.state === "interrupted");
    if (twin.owner !== null || !hasAllSteps || !isAhead) return;
    setJobSpec(target, twin.id, job.spec);
    return setJobState(target, twin.id, state, job.failure);
  }
  // If `target` already has a job with this request key, that job keeps the key.
  const isTaken = job.request !== null && latestJobFor(target, job.kind, job.request) !== undefined;
  const copy = insertJob(target, {
    ...job,
    state,
    owner: null,
    request: isTaken ? null : job.request,
  });
  for (const step of steps) saveJobStep(target, copy.id, step);
}

/** Copies the jobs. `runs` maps run numbers in `source` to run numbers in `target`. */
export function mergeJobs(
  target: Store,
  source: Store,
  runs: ReadonlyMap<number | null, number | null>,
): void {
  const withRuns = "id IN (SELECT job FROM job_steps WHERE run IS NOT NULL) ORDER BY id";
  for (const job of jobsWhere(source, withRuns)) {
    const steps = stepsOfJob(source, job.id);
    const renumbered = steps.map((step) => ({ ...step, run: runs.get(step.run) ?? null }));
    mergeJob(target, job, renumbered);
  }
}
