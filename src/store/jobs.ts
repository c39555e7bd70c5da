// Stores jobs and their steps. A step links a job to a run, or holds the result of other work.

import { randomUUID } from "node:crypto";
import { isJobLocked, removeJobLock } from "./run-lock.js";
import type { RunStatus } from "./runs.js";
import type { Store } from "./store.js";

/** Only the jobs of a lab (a server with a queue of tests) can be waiting, paused or cancelled. */
export type JobState = RunStatus | "waiting" | "paused" | "cancelled";

export interface Job {
  readonly id: number;
  readonly uid: string;
  readonly kind: string;
  readonly name: string | null;
  /** A key for what the user asked for. A command with the same kind and key continues this job. */
  readonly request: string | null;
  /** The job's input. Its fields depend on the kind of job. */
  readonly spec: Readonly<Record<string, unknown>>;
  readonly state: JobState;
  readonly priority: number;
  /** The id of the access token with which the job was submitted to a lab, or else `null`. */
  readonly owner: number | null;
  readonly failure: string | null;
  readonly started: string;
  readonly ended: string | null;
}

export interface JobStep {
  readonly key: string;
  /** `null` if the step has no run, or if its run has been deleted. */
  readonly run: number | null;
  readonly result: unknown;
}

/** `clauses` is SQL that follows WHERE, with a parameter for each value. */
export function jobsWhere(store: Store, clauses: string, ...values: readonly unknown[]): Job[] {
  return store.rows<Job>("spec", `SELECT * FROM jobs WHERE ${clauses}`, ...values).map((row) => {
    // A job that is marked as running but is not locked was killed. Lab jobs keep their state,
    // because the lab restarts them.
    const killed = row.state === "running" && row.owner === null && !isJobLocked(store, row.id);
    return store.visible<Job>("job", killed ? { ...row, state: "interrupted" } : row);
  });
}

export function findJob(store: Store, id: number): Job | undefined {
  return jobsWhere(store, "id = ?", id)[0];
}

/** Returns the number of the run's job. If bisections share the run, the latest is chosen. */
export function jobIdOfRun(store: Store, run: number): number | null {
  return store.value<number>("SELECT max(job) FROM job_steps WHERE run = ?", run) ?? null;
}

export function jobOfRun(store: Store, run: number): Job | undefined {
  return jobsWhere(store, "id = ?", jobIdOfRun(store, run))[0];
}

export function latestJobFor(store: Store, kind: string, request: string): Job | undefined {
  return jobsWhere(store, "kind = ? AND request = ? ORDER BY id DESC LIMIT 1", kind, request)[0];
}

export function insertJob(store: Store, fields: Pick<Job, "kind" | "spec"> & Partial<Job>): Job {
  const job = {
    uid: randomUUID(),
    name: null,
    request: null,
    state: "running" as const,
    priority: 0,
    owner: null,
    failure: null,
    started: new Date().toISOString(),
    ended: null,
    ...fields,
  };
  const { lastInsertRowid } = store
    .sql(
      `INSERT INTO jobs (uid, kind, name, request, spec, state, priority, owner, failure, started, ended)
       VALUES (:uid, :kind, :name, :request, :spec, :state, :priority, :owner, :failure, :started, :ended)`,
    )
    .run({ ...job, spec: JSON.stringify(job.spec) });
  return { ...job, id: Number(lastInsertRowid) };
}

export function setJobSpec(store: Store, id: number, spec: Job["spec"]): void {
  store.sql("UPDATE jobs SET spec = ? WHERE id = ?").run(JSON.stringify(spec), id);
}

export function setJobState(
  store: Store,
  id: number,
  state: JobState,
  failure: string | null = null,
): void {
  const hasEnded = state === "finished" || state === "failed" || state === "cancelled";
  store
    .sql("UPDATE jobs SET state = ?, failure = ?, ended = ? WHERE id = ?")
    .run(state, failure, hasEnded ? new Date().toISOString() : null, id);
}

/** Returns a job's steps in the order in which they started, or only the step with `key`. */
export function stepsOfJob(store: Store, job: number, ...key: [string] | []): JobStep[] {
  const clauses = key.length === 0 ? "ORDER BY rowid" : "AND key = ?";
  const query = `SELECT key, run, result FROM job_steps WHERE job = ? ${clauses}`;
  return store.rows<JobStep>("result", query, job, ...key).map((row) => store.visible("step", row));
}

/** Inserts or updates a step. An omitted or `null` `run` or `result` keeps its stored value. */
export function saveJobStep(
  store: Store,
  job: number,
  { key, run = null, result = null }: Pick<JobStep, "key"> & Partial<JobStep>,
): void {
  store
    .sql(
      `INSERT INTO job_steps (job, key, run, result) VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
       SET run = ifnull(excluded.run, run), result = ifnull(excluded.result, result)`,
    )
    .run(job, key, run, result === null ? null : JSON.stringify(result));
}

/**
 * Makes an existing run a step of `job`, and deletes the run's own single-run job, if it has one.
 * Bisection runs from an upgraded database have such jobs.
 */
export function adoptRun(store: Store, job: number, key: string, run: number): void {
  store
    .sql("DELETE FROM jobs WHERE kind = 'play' AND id IN (SELECT job FROM job_steps WHERE run = ?)")
    .run(run);
  saveJobStep(store, job, { key, run });
}

/** Deletes the jobs that have no runs left, except running jobs and lab jobs. */
export function deleteEmptyJobs(store: Store): void {
  const empty = "owner IS NULL AND id NOT IN (SELECT job FROM job_steps WHERE run IS NOT NULL)";
  for (const { id, state } of jobsWhere(store, empty)) {
    if (state === "running") continue;
    store.sql("DELETE FROM jobs WHERE id = ?").run(id);
    removeJobLock(store, id);
  }
}
