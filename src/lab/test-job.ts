// Builds a lab test's commits, runs its job, and converts the job's result into the test's state.

import { buildSource } from "../engines/builds/build-source.js";
import { parseEngineSpec } from "../engines/definitions/resolve.js";
import { isBuiltin, shortIdentity } from "../engines/player.js";
import { jobKind } from "../jobs/kinds.js";
import type { BisectSpec } from "../jobs/kinds/bisect.js";
import type { SpsaSpec } from "../jobs/kinds/spsa.js";
import type { StagesSpec } from "../jobs/kinds/stages.js";
import { continueJob, specOf, type Session } from "../jobs/runner.js";
import type { Stages } from "../jobs/stage-inputs.js";
import { storedReport, type Report } from "../results/report.js";
import { findJob, stepsOfJob, type Job } from "../store/jobs.js";
import type { Test } from "../store/lab/tests.js";
import { findRun } from "../store/runs.js";
import { withStore, type Store } from "../store/store.js";
import { atAsync, quoted } from "../system/errors.js";
import { labEngine } from "./catalogue.js";

export type TestResult = Pick<Report, "status" | "outcome" | "error" | "failure">;

export function jobOfTest(store: Store, { id, job }: Test): Job {
  const found = findJob(store, job);
  if (found === undefined) throw new RangeError(`test ${id} has no job`);
  return found;
}

/** Returns the job's planned stages. A bisection or a training has no such plan. */
export function stagesOf(job: Job): Stages | undefined {
  if (job.kind === "stages") return specOf<StagesSpec>(job);
  const source = job.kind === "spsa" ? specOf<SpsaSpec>(job).source : undefined;
  return source !== undefined && "plan" in source ? source.plan : undefined;
}

/** Returns the hash of the weights that were uploaded for the test's first engine. */
export function uploadOf(job: Job): string | null {
  return stagesOf(job)?.stages[0]?.engines[0]?.weights?.hash ?? null;
}

/**
 * Builds each commit of a test, calling `onCommit` before each build. A build that failed after the
 * time `askedMs` is not tried again.
 */
export async function buildTest(
  { commits }: Test,
  job: Job,
  options: { readonly signal: AbortSignal; readonly askedMs: number },
  onCommit: (commit: string) => void,
): Promise<void> {
  const engines = Object.entries(stagesOf(job)?.fixed ?? {});
  const { submitted } = specOf<Pick<BisectSpec, "choices" | "submitted">>(job);
  for (const { engine, commit } of commits) {
    const fixed =
      submitted ?? engines.find(([spec]) => parseEngineSpec(spec).engine === engine)?.[1];
    const file = fixed !== undefined && "file" in fixed ? fixed.file : labEngine(engine);
    if (isBuiltin(file)) continue;
    onCommit(commit);
    await atAsync(`engine ${quoted(engine)} at ${shortIdentity(commit)}`, () =>
      buildSource(file, commit, options),
    );
  }
}

/**
 * Runs a test's job. The job's last run gives the result, unless this kind of job computes its own
 * status with `statusOf`.
 */
export function playTest(db: string, job: Job, session: Session): Promise<TestResult | undefined> {
  const play = async (store: Store): Promise<TestResult | undefined> => {
    const kind = jobKind(job.kind);
    const result = await continueJob(kind, store, job, session);
    const status = kind.statusOf?.(result);
    if (status !== undefined) return { status, outcome: null, error: null, failure: null };
    const last = stepsOfJob(store, job.id)
      .flatMap(({ run }) => run ?? [])
      .at(-1);
    return last === undefined ? undefined : storedReport(store, findRun(store, last));
  };
  return withStore(db, "write", play, session.hooks.onWarning);
}
