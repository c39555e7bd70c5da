// Which runs a live or waiting job still needs, so that they are not deleted or renamed under it.

import { InputError, quoted } from "../../system/errors.js";
import type { Job } from "../jobs.js";
import { testsInTurn } from "../lab/tests.js";
import { isJobLocked, isRunKept } from "../run-lock.js";
import { allRuns, type Run } from "../runs.js";
import type { Store } from "../store.js";
import { allTrainings, roundsOf, saveRound, type Training } from "../trainings.js";

function runsOfTraining(store: Store, job: Training): (number | null)[] {
  return roundsOf(store, job).flatMap(({ runs }) => Object.values(runs));
}

/** Why each job that needs one of these runs does so. `later` is an unfinished run that depends on it. */
const NEEDS = `
  SELECT step.run, jobs.id AS job, state, owner, (
    SELECT runs.id FROM job_steps AS other JOIN runs ON runs.id = other.run
    WHERE other.job = jobs.id AND other.rowid > step.rowid AND kind IN ('stages', 'spsa')
      AND status <> 'finished' AND runs.id NOT IN (SELECT value FROM json_each(:ids))) AS later
  FROM job_steps AS step JOIN jobs ON jobs.id = step.job
  WHERE step.run IN (SELECT value FROM json_each(:ids)) ORDER BY step.run`;

type Need = Pick<Job, "state" | "owner"> & { run: number; job: number; later: number | null };

function reasonFor(store: Store, { job, state, owner, later }: Need): string | undefined {
  if (owner !== null && ["waiting", "running", "paused"].includes(state))
    return `is a stage of the lab's test ${job}, which is ${state}; cancel that test first`;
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

  const runs = allRuns(store);
  const unfinished = runs.filter(({ id, status }) => status !== "finished" && !ids.includes(id));
  const tests = testsInTurn(store, ["waiting", "running", "paused"], -1);
  const trainings = allTrainings(store).filter(({ status }) => status === "running");

  function need(run: Run): string | undefined {
    const test = tests.find(({ plan }) => run.uid.startsWith(`${plan.uid}-`));
    if (test !== undefined)
      return `is a stage of the lab's test ${test.id}, which is ${test.state}; cancel that test first`;
    const job = trainings.find((training) => runsOfTraining(store, training).includes(run.id));
    if (job !== undefined)
      return `is part of the job ${quoted(job.name)}, which is being trained; stop that job first`;
    if (isRunKept(store, run.id))
      return "is a step of a job that another process is playing; stop that one first";
    const fit = unfinished.find(
      ({ status, settings }) =>
        status === "running" && settings.kind === "texel" && settings.runs.includes(run.id),
    );
    if (fit !== undefined)
      return `has the games of run ${fit.id}, a fit in progress; stop that first`;
    return undefined;
  }

  for (const run of runs.filter(({ id }) => ids.includes(id))) {
    const reason = need(run);
    if (reason !== undefined) throw new InputError(`run ${run.id} ${reason}`);
  }
}

/**
 * A training job finds an unfinished run by its name. So a live job's names cannot change, and a stopped
 * job is made to refer to its runs by number. Call this in the transaction that renames the run.
 */
export function prepareRename(store: Store, run: number, name: string): void {
  for (const job of allTrainings(store)) {
    const isOwn = runsOfTraining(store, job).includes(run);
    const takesName = /^(.*)-\d+-(games|fit|test|elo)$/s.exec(name)?.[1] === job.name;
    if (job.status === "running" && (isOwn || takesName))
      throw new InputError(
        `the job ${quoted(job.name)} is being trained, and finds its runs by their names; stop that job first`,
      );
    if (isOwn) for (const round of roundsOf(store, job)) saveRound(store, job, round);
  }
}
