// The data for a job's page.

import { jobConclusion } from "../jobs/conclusion.js";
import { summaryOf, type RunSummary } from "../results/summary.js";
import { levelTable } from "../results/wording/ladder.js";
import type { TonedText } from "../results/wording/tone.js";
import { jobsWhere, stepsOfJob, type Job } from "../store/jobs.js";
import { seatsOf } from "../store/players.js";
import { findRun } from "../store/runs.js";
import type { Store } from "../store/store.js";
import { commandLine, type RunLocation } from "../system/hints.js";
import { withoutFlags } from "./overview.js";
import { trainingView, type TrainingView } from "./training-view.js";

const MAX_LISTED_JOBS = 20;

export interface JobSummary extends Pick<
  Job,
  "id" | "kind" | "name" | "state" | "failure" | "started"
> {
  /** The engine that a job of `rate` rates. */
  readonly rated: string | null;
}

export interface JobView extends JobSummary {
  readonly conclusion: TonedText | null;
  /** The job's runs in the order in which they began, each with the key of its step in the job. */
  readonly runs: readonly (RunSummary & { readonly step: string })[];
  /** The rounds of a job of `tune rounds`. */
  readonly training: TrainingView | null;
  /** The table of results against each level, for a finished job of `rate`. It is otherwise empty. */
  readonly levels: readonly string[][];
  /** The command that resumes a stopped job. It is `null` for untrusted visitors. */
  readonly resume: string | null;
}

function jobSummary(store: Store, { id, kind, name, state, failure, started }: Job): JobSummary {
  const [first] = kind === "rate" ? stepsOfJob(store, id).flatMap(({ run }) => run ?? []) : [];
  const rated = first === undefined ? null : (seatsOf(store, first)[0]?.name ?? null);
  return { id, kind, name, state, failure: failure && withoutFlags(failure), started, rated };
}

function levelsOf(store: Store, { id, kind, state, spec }: Job): string[][] {
  if (kind !== "rate" || state !== "finished") return [];
  const { matches = [] } = Object(
    stepsOfJob(store, id).find(({ key }) => key === "rating")?.result,
  );
  return levelTable(matches, Object(spec).ladder);
}

/** Lists recent jobs. Single-run jobs and a lab's tests are left out, as other lists show them. */
export function latestJobs(store: Store): JobSummary[] {
  const clauses = "kind <> 'play' AND owner IS NULL ORDER BY started DESC, id DESC LIMIT ?";
  return jobsWhere(store, clauses, MAX_LISTED_JOBS).map((job) => jobSummary(store, job));
}

export function jobView(store: Store, job: Job, location: RunLocation | null): JobView {
  const runs = stepsOfJob(store, job.id).flatMap(({ key, run }) =>
    run === null ? [] : { ...summaryOf(store, findRun(store, run)), step: key },
  );
  const last = job.state === "failed" || job.state === "interrupted" ? runs.at(-1) : undefined;
  return {
    ...jobSummary(store, job),
    conclusion: jobConclusion(store, job),
    runs,
    training: job.kind === "rounds" ? trainingView(store, job.id) : null,
    levels: levelsOf(store, job),
    resume: last && location ? commandLine(["resume", last.run], { db: location.db }) : null,
  };
}
