// A job is work that a user starts, and may stop and resume. Each kind of job is a function that goes
// through its steps in order. Resuming calls it again, and the steps that are done return at once.

import { resolve } from "node:path";
import type { SettingsTable } from "../input/setting.js";
import type { Report } from "../results/report.js";
import type { RunHooks } from "../run/hooks.js";
import type { RunChoices } from "../run/run-options.js";
import type { RunPlan } from "../run/start-run.js";
import type { Job } from "../store/jobs.js";
import type { RunStatus } from "../store/runs.js";
import type { Store } from "../store/store.js";

/**
 * All that is needed to do a job, in any process and from any folder. It is stored as JSON, so it must
 * hold no password and no trainer's command. This is a stored format.
 */
export interface JobSpec {
  /** The settings of its runs. The runner stores them without `db`, `log` and `queue`. */
  readonly choices: RunChoices;
}

export interface NewJob<Spec extends JobSpec> {
  readonly spec: Spec;
  /** If an earlier job of this kind had the same request, that job is continued with this spec. */
  readonly request?: string;
}

export interface JobContext {
  /**
   * Starts the step's run, resumes it, or returns its report if it has finished. If `uid` is given, a
   * stored run with that uid serves as the step's run, and a new run gets it.
   */
  play(key: string, plan: () => Promise<RunPlan>, uid?: string): Promise<Report>;
  /** Does the work once, and returns the stored result from then on. The result is JSON, and not `null`. */
  step<Result>(key: string, work: () => Promise<Result>): Promise<Result>;
  /** Stores a result, in place of any earlier one. */
  save(key: string, result: unknown): Promise<void>;
  /** The stored result of a step, if it has one. */
  result(key: string): unknown;
  runOf(key: string): number | undefined;
  /** Links a run that plays no games to a step. Call it in the transaction that inserts the run. */
  attach(key: string, run: number): void;
  /** The job's number. A new job is stored by this call, unless one of its steps has stored it. */
  id(): number;
  /** The job's database, which is created if it is missing. */
  store(): Store;
  readonly hooks: RunHooks;
  readonly signal: AbortSignal | undefined;
}

export interface JobKind<Settings, Spec extends JobSpec, Result> {
  /** It is stored with each job, and so never changes. */
  readonly name: string;
  /** What a user gives besides the settings of runs. */
  readonly settings: SettingsTable<Settings>;
  /** Checks a new job, and fixes what could change before a resume, such as a branch. It stores nothing. */
  prepare(settings: Settings, choices: RunChoices, hooks: RunHooks): Promise<NewJob<Spec>>;
  run(spec: Spec, job: JobContext): Promise<Result>;
  /** By default a job ends with the status of the last run that it played. */
  statusOf?(result: Result): RunStatus;
  /** Whether a command continues this earlier job with the same request. By default it does. */
  continues?(store: Store, earlier: Job): boolean;
}

/** A path that was given in `folder`, as seen from the folder of this process. */
export function pathFrom(folder: string, path: string): string {
  return folder === process.cwd() ? path : resolve(folder, path);
}

/** The `base` for finding an engine or a book that was named in `folder`. */
export function baseFrom(folder: string): string | undefined {
  return folder === process.cwd() ? undefined : folder;
}
