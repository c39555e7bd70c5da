// A job is work that a user can start, stop and resume. Each kind of job is a function that runs
// its steps in order. To resume a job, the function is called again, and finished steps return
// their stored results immediately.

import { resolve } from "node:path";
import type { SettingsTable } from "../input/setting.js";
import type { FoundBook } from "../openings/find-book.js";
import type { Report } from "../results/report.js";
import type { RunHooks } from "../run/hooks.js";
import type { GivenSettings } from "../run/run-options.js";
import type { RunPlan } from "../run/start-run.js";
import type { Job } from "../store/jobs.js";
import type { RunStatus } from "../store/runs.js";
import type { FormatName } from "../store/settings.js";
import type { Store } from "../store/store.js";

/**
 * Everything that is needed to run a job, in any process and from any folder. It is stored as JSON,
 * so it must stay backward compatible, and must not contain a password or a trainer's command.
 */
export interface JobSpec {
  /** The settings of the job's runs. They are stored without `db`, `log` and `queue`. */
  readonly choices: GivenSettings;
}

export interface NewJob<Spec extends JobSpec> {
  readonly spec: Spec;
  /**
   * A key for what the user asked for. If an earlier job of this kind has the same key, that job is
   * continued with the new `spec`.
   */
  readonly request?: string;
}

export interface JobContext {
  /**
   * Plays the run of the step `key`, or resumes it, and returns its report. If `uid` is given, a
   * stored run with that uid is reused. If there is no such run, the new run gets that uid.
   */
  play(key: string, plan: () => Promise<RunPlan>, uid?: string): Promise<Report>;
  /** Runs `work` once, and stores the result for later calls. Results must be non-null JSON. */
  step<Result>(key: string, work: () => Promise<Result>): Promise<Result>;
  /** Stores the result of a step, replacing any earlier result. */
  save(key: string, result: unknown): Promise<void>;
  /** The stored result of a step, if it has one. */
  result(key: string): unknown;
  runOf(key: string): number | undefined;
  /** Links a fit's run to a step. Call this in the transaction that inserts the run. */
  attach(key: string, run: number): void;
  /** Returns the job's number. If the job is not in the database yet, this call stores it. */
  id(): number;
  /** The job's database, which is created if it is missing. */
  store(): Store;
  /** Finds the book for one of the job's runs. The default is the one with which the job began. */
  book(kind: FormatName, given: GivenSettings, base?: string): Promise<FoundBook>;
  readonly hooks: RunHooks;
  readonly signal: AbortSignal | undefined;
}

export interface JobKind<Settings, Spec extends JobSpec, Result> {
  /** The name of this kind of job. It is stored with each job, so it must never change. */
  readonly name: string;
  /** The settings that this kind of job accepts, in addition to the usual run settings. */
  readonly settings: SettingsTable<Settings>;
  /**
   * Validates a new job and returns its spec, without storing anything. Inputs that could change
   * before a resume are resolved now: for example, a branch becomes a commit.
   */
  prepare(settings: Settings, given: GivenSettings, hooks: RunHooks): Promise<NewJob<Spec>>;
  run(spec: Spec, job: JobContext): Promise<Result>;
  /** By default a job ends with the status of the last run that it played. */
  statusOf?(result: Result): RunStatus;
  /** Whether repeating a command continues the `earlier` job. The default is yes. */
  continues?(store: Store, earlier: Job): boolean;
}

/** Converts a path that is relative to `folder` into a path that this process can open. */
export function pathFrom(folder: string, path: string): string {
  return folder === process.cwd() ? path : resolve(folder, path);
}

/** Returns the folder to search for engines and books, or `undefined` if it is the current one. */
export function baseFrom(folder: string): string | undefined {
  return folder === process.cwd() ? undefined : folder;
}
