// The data for a job's page.

import { jobConclusion } from "../jobs/conclusion.js";
import { summaryOf, type RunSummary } from "../results/summary.js";
import type { TonedText } from "../results/wording/tone.js";
import { jobsWhere, stepsOfJob, type Job } from "../store/jobs.js";
import { findRun } from "../store/runs.js";
import type { Store } from "../store/store.js";
import { commandLine, type RunLocation } from "../system/hints.js";
import { trainingView, type TrainingView } from "./training-view.js";

const MAX_LISTED_JOBS = 20;

export type JobSummary = Pick<Job, "id" | "kind" | "name" | "state" | "failure" | "started">;

export interface JobView extends JobSummary {
  readonly conclusion: TonedText | null;
  /** The job's runs in the order in which they began, each with the key of its step in the job. */
  readonly runs: readonly (RunSummary & { readonly step: string })[];
  /** The rounds of a job of `tune rounds`. */
  readonly training: TrainingView | null;
  /** The command that resumes a stopped job. It is `null` for untrusted visitors. */
  readonly resume: string | null;
}

function jobSummary({ id, kind, name, state, failure, started }: Job): JobSummary {
  return { id, kind, name, state, failure, started };
}

/** Lists recent jobs. Single-run jobs and a lab's tests are left out, as other lists show them. */
export function latestJobs(store: Store): JobSummary[] {
  const clauses = "kind <> 'play' AND owner IS NULL ORDER BY started DESC, id DESC LIMIT ?";
  return jobsWhere(store, clauses, MAX_LISTED_JOBS).map(jobSummary);
}

export function jobView(store: Store, job: Job, location: RunLocation | null): JobView {
  const runs = stepsOfJob(store, job.id).flatMap(({ key, run }) =>
    run === null ? [] : { ...summaryOf(store, findRun(store, run)), step: key },
  );
  const last = job.state === "failed" || job.state === "interrupted" ? runs.at(-1) : undefined;
  return {
    ...jobSummary(job),
    conclusion: jobConclusion(store, job),
    runs,
    training: job.kind === "rounds" ? trainingView(store, job.id) : null,
    resume: last && location ? commandLine(["resume", last.run], { db: location.db }) : null,
  };
}
