// Prevents the deletion of runs that a running or waiting job still needs.

import { InputError } from "../../system/errors.js";
import { isOpen, testOfJob } from "../lab/tests.js";
import { isJobLocked } from "../run-lock.js";
import { allRuns } from "../runs.js";
import type { Store } from "../store.js";

/** Finds the jobs that use the runs in `:ids`. `later` is a later, unfinished run of the job. */
const NEEDS = `
  SELECT step.run, jobs.id AS job, (
    SELECT runs.id FROM job_steps AS other JOIN runs ON runs.id = other.run
    WHERE other.job = jobs.id AND other.rowid > step.rowid AND kind IN ('stages', 'spsa')
      AND status <> 'finished' AND runs.id NOT IN (SELECT value FROM json_each(:ids))) AS later
  FROM job_steps AS step JOIN jobs ON jobs.id = step.job
  WHERE step.run IN (SELECT value FROM json_each(:ids)) ORDER BY step.run`;

type Need = { run: number; job: number; later: number | null };

function reasonFor(store: Store, { job, later }: Need): string | undefined {
  const test = testOfJob(store, job);
  if (test !== undefined && isOpen(test.state))
    return `is a stage of the lab's test ${test.id}, which is ${test.state}; cancel that test first`;
  if (isJobLocked(store, job))
    return "is a step of a job that another process is playing; stop that one first";
  if (later === null) return undefined;
  return `is a stage that the unfinished run ${later} needs to be resumed; delete them together`;
}

/** Throws if a job needs any of these runs. A run that is being played is guarded by its own lock. */
export function refuseIfNeeded(store: Store, ids: readonly number[]): void {
  for (const row of store.sql<Need>(NEEDS).all({ ids: JSON.stringify(ids) })) {
    const reason = reasonFor(store, row);
    if (reason !== undefined) throw new InputError(`run ${row.run} ${reason}`);
  }
  for (const { id, status, settings } of allRuns(store)) {
    if (status !== "running" || settings.kind !== "texel" || ids.includes(id)) continue;
    const used = settings.runs.find((run) => ids.includes(run));
    if (used !== undefined)
      throw new InputError(
        `run ${used} has the games of run ${id}, a fit in progress; stop that first`,
      );
  }
}
