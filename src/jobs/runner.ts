// Runs a job of any kind. Only one process at a time can run a job. A job is stored together with
// its first run or result, so a job that is rejected for bad input leaves nothing in the database.

import { existsSync } from "node:fs";
import { SHIPPED_BOOKS, type FoundBook } from "../openings/find-book.js";
import type { Report } from "../results/report.js";
import type { ExecutorProvider } from "../run/executor.js";
import type { RunHooks } from "../run/hooks.js";
import { resumeRun } from "../run/resume-run.js";
import { givenSessionIn, type GivenSession, type GivenSettings } from "../run/run-options.js";
import { settingsOfStage, writtenSettings } from "../run/stages/written-settings.js";
import { bookFor, checkPlan, type RunPlan } from "../run/start-run.js";
import {
  adoptRun,
  deleteEmptyJobs,
  insertJob,
  latestJobFor,
  saveJobStep,
  setJobSpec,
  setJobState,
  stepsOfJob,
  type Job,
  type JobState,
  type JobStep,
} from "../store/jobs.js";
import { writeAtOnce, writeWhenUnlocked } from "../store/lock-wait.js";
import { lockJob, type RunLock } from "../store/run-lock.js";
import { freeRunName, runWithUid } from "../store/runs.js";
import type { FormatName } from "../store/settings.js";
import { DEFAULT_DATABASE, openStore, type OpenStore, type Store } from "../store/store.js";
import { explained } from "../store/errors.js";
import { InputError, messageOf } from "../system/errors.js";
import { isLocked } from "../system/sqlite.js";
import type { JobContext, JobKind, JobSpec, NewJob } from "./job.js";

type Runnable<Spec extends JobSpec, Result> = Omit<
  JobKind<object, Spec, Result>,
  "settings" | "prepare"
>;

/** The settings that apply only while this process runs the job. They are not stored. */
export interface Session {
  readonly given: GivenSession;
  readonly executor: ExecutorProvider;
  readonly hooks: RunHooks;
  /** A new length for one of the job's runs. */
  readonly extension?: { readonly run: number; readonly pairs: number | undefined };
  /** Called with the report of each of the job's runs, in turn. */
  readonly onReport?: (report: Report) => void;
}

function defaultBookOf(job: Job | undefined): string {
  const stored = job?.spec["defaultBook"];
  return typeof stored === "string" ? stored : SHIPPED_BOOKS[0];
}

/** `earlier` is the job that this spec continues, if any. */
export function storedSpec(spec: JobSpec, earlier?: Job): Job["spec"] {
  return { ...spec, choices: writtenSettings(spec.choices), defaultBook: defaultBookOf(earlier) };
}

// oxlint-disable-next-line typescript/no-unnecessary-type-parameters -- only the job's kind knows its spec
export function specOf<Spec extends JobSpec>({ spec, name }: Job): Spec {
  const given = settingsOfStage({ choices: { ...Object(spec["choices"]) } });
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- the job's kind wrote this spec
  return { ...spec, choices: { ...given, name: name ?? undefined } } as unknown as Spec;
}

class Runner<Spec extends JobSpec, Result> implements JobContext {
  readonly hooks: RunHooks;
  readonly signal: AbortSignal | undefined;
  /** The job's row, as it was when this process locked the job. A new job has none until stored. */
  private job: Job | undefined;
  private lock: RunLock | undefined;
  private lastReport: Report | undefined;
  /** Whether a write waits for a locked database. This is true once the job has work to lose. */
  private waitsForLock: boolean;

  constructor(
    private readonly kind: Runnable<Spec, Result>,
    private readonly input: NewJob<Spec>,
    private readonly session: Session,
    readonly store: () => Store,
  ) {
    this.hooks = session.hooks;
    this.signal = session.hooks.signal;
    this.waitsForLock = session.hooks.waitsForLock === true;
  }

  async run(earlier: Job | undefined): Promise<Result> {
    try {
      if (earlier !== undefined) await this.reopen(earlier);
      const result = await this.kind.run(this.input.spec, this);
      const status = this.kind.statusOf?.(result) ?? this.lastReport?.status ?? "finished";
      await this.end(status, status === "failed" ? this.lastReport?.error : null);
      return result;
    } catch (error) {
      if (this.signal?.aborted === true) await this.end("interrupted");
      // Rejected input, such as an invalid new length, must not mark a finished job as failed.
      else if (error instanceof InputError && earlier?.state === "finished")
        await this.end("finished");
      else await this.end("failed", messageOf(error));
      throw error;
    } finally {
      this.lock?.release();
    }
  }

  book(kind: FormatName, given: GivenSettings, base?: string): Promise<FoundBook> {
    return bookFor(kind, given, base, defaultBookOf(this.job));
  }

  async play(key: string, plan: () => Promise<RunPlan>, uid?: string): Promise<Report> {
    const { given, executor, extension } = this.session;
    const hooks = { ...this.hooks, waitsForLock: this.waitsForLock };
    const run = this.runOf(key) ?? (uid === undefined ? undefined : await this.adopt(key, uid));
    const pairs = run === extension?.run ? extension?.pairs : undefined;
    this.lastReport = await (run === undefined
      ? this.start(key, { ...(await plan()), uid }, hooks)
      : resumeRun(this.store(), run, { ...given, pairs }, executor, hooks));
    this.waitsForLock = true;
    this.session.onReport?.(this.lastReport);
    return this.lastReport;
  }

  async step<T>(key: string, work: () => Promise<T>): Promise<T> {
    // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- the same work gave this result
    const stored = this.result(key) as T | undefined;
    if (stored !== undefined) return stored;
    const result = await work();
    await this.save(key, result);
    return result;
  }

  async save(key: string, result: unknown): Promise<void> {
    this.waitsForLock = true;
    await this.write(() => saveJobStep(this.store(), this.id(), { key, result }));
  }

  result(key: string): unknown {
    return this.storedStep(key)?.result ?? undefined;
  }

  runOf(key: string): number | undefined {
    return this.storedStep(key)?.run ?? undefined;
  }

  attach(key: string, run: number): void {
    saveJobStep(this.store(), this.id(), { key, run });
  }

  private storedStep(key: string): JobStep | undefined {
    return this.job && stepsOfJob(this.store(), this.job.id, key)[0];
  }

  private async write(change: () => void): Promise<void> {
    if (this.waitsForLock) await writeWhenUnlocked(this.store(), change, this.hooks);
    else this.store().write(change);
  }

  /**
   * Returns the job's number, and inserts the job if it is new. The job is locked before the
   * commit, so that no other process sees it unlocked.
   */
  id(): number {
    if (this.job !== undefined) return this.job.id;
    const [store, kind] = [this.store(), this.kind.name];
    const { spec, request = null } = this.input;
    const rival = request === null ? undefined : latestJobFor(store, kind, request);
    if (rival?.state === "running")
      throw new InputError(`job ${rival.id} is being run by another process; stop that one first`);
    const name = spec.choices.name ?? null;
    this.job = insertJob(store, { kind, name, request, spec: storedSpec(spec) });
    this.lock = lockJob(store, this.job.id);
    return this.job.id;
  }

  private async reopen(job: Job): Promise<void> {
    const store = this.store();
    this.lock = lockJob(store, job.id);
    if (job.owner === null)
      await this.write(() => {
        setJobState(store, job.id, "running");
        if (this.input.request !== undefined)
          setJobSpec(store, job.id, storedSpec(this.input.spec, job));
      });
    this.job = job;
  }

  private async adopt(key: string, uid: string): Promise<number | undefined> {
    const run = runWithUid(this.store(), uid)?.id;
    if (run !== undefined) await this.write(() => adoptRun(this.store(), this.id(), key, run));
    return run;
  }

  private async start(key: string, plan: RunPlan, hooks: RunHooks): Promise<Report> {
    const { executor } = this.session;
    const given = { ...plan.given, ...this.session.given };
    // A generated run name is made unique. A name that the user chose is never changed.
    if (given.name !== undefined && given.name !== this.input.spec.choices.name)
      given.name = freeRunName(this.store(), given.name);
    const playIn = await checkPlan({ ...plan, given }, executor, hooks);
    return playIn(this.store(), (run) => this.attach(key, run));
  }

  /** Stores the job's final state. A lab's jobs are skipped, because the lab stores their state. */
  private async end(state: JobState, failure: string | null = null): Promise<void> {
    const { job } = this;
    if (job === undefined || job.owner !== null) return;
    const store = this.store();
    const record = (): void => {
      setJobState(store, job.id, state, failure);
      if (state !== "finished") deleteEmptyJobs(store);
    };
    try {
      if (state === "finished") await writeWhenUnlocked(store, record, this.hooks);
      else writeAtOnce(store, record);
    } catch (error) {
      // The job's steps are already stored. Without a final state, the job appears as interrupted
      // and can be resumed.
      if (state === "finished" && !isLocked(error)) throw error;
    }
  }
}

/** Starts a job in the database of its settings, or continues an earlier one with the same request. */
export async function startJob<Spec extends JobSpec, Result>(
  kind: Runnable<Spec, Result>,
  input: NewJob<Spec>,
  executor: ExecutorProvider,
  hooks: RunHooks,
): Promise<Result> {
  const { spec, request } = input;
  const { db = DEFAULT_DATABASE } = spec.choices;
  let opened: OpenStore | undefined;
  const store = (): Store => (opened ??= openStore(db, "create", hooks.onWarning)).store;
  try {
    const mayExist = request !== undefined && existsSync(db);
    const latest = mayExist ? latestJobFor(store(), kind.name, request) : undefined;
    const earlier = latest && kind.continues?.(store(), latest) !== false ? latest : undefined;
    const session = { given: givenSessionIn(spec.choices), executor, hooks };
    return await new Runner(kind, input, session, store).run(earlier);
  } catch (error) {
    throw explained(error, db);
  } finally {
    opened?.close();
  }
}

/** Resumes a stored job at its first unfinished step. */
export function continueJob<Spec extends JobSpec, Result>(
  kind: Runnable<Spec, Result>,
  store: Store,
  job: Job,
  session: Session,
): Promise<Result> {
  const stored = specOf<Spec>(job);
  const spec = { ...stored, choices: { ...stored.choices, ...session.given } };
  return new Runner(kind, { spec }, session, () => store).run(job);
}
