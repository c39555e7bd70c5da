// A run that is one step of a longer job, which finds it again after a stop by its uid.

import type { Report } from "../../results/report.js";
import { keepRun, type RunLock } from "../../store/run-lock.js";
import { freeRunName, runWithUid } from "../../store/runs.js";
import { withStore } from "../../store/store.js";
import type { ExecutorProvider } from "../executor.js";
import type { RunHooks } from "../hooks.js";
import { resumeRun } from "../resume-run.js";
import type { SessionChoices } from "../run-options.js";
import { startPlan, type RunPlan } from "../start-run.js";

/** Where and how the runs of a job are played. */
export interface Session {
  readonly db: string;
  readonly choices: SessionChoices;
  readonly executor: ExecutorProvider;
  readonly hooks: RunHooks;
  /** Called with each run of the job, when it has been played. */
  readonly onPlayed?: (run: number) => Promise<void>;
}

/** Plays a job, and keeps its runs from being deleted until it has ended. */
export async function keepingRuns<T>(
  session: Session,
  job: (session: Session) => Promise<T>,
): Promise<T> {
  const locks: (RunLock | undefined)[] = [];
  const onPlayed = async (run: number): Promise<void> =>
    void locks.push(await withStore(session.db, "read", (store) => keepRun(store, run)));
  try {
    return await job({ ...session, onPlayed });
  } finally {
    for (const lock of locks) lock?.release();
  }
}

export async function startOrResume(
  uid: string,
  planRun: () => Promise<RunPlan>,
  session: Session,
): Promise<Report> {
  const report = await play(uid, planRun, session);
  await session.onPlayed?.(report.run);
  return report;
}

async function play(
  uid: string,
  planRun: () => Promise<RunPlan>,
  { db, choices: sessionChoices, executor, hooks: given }: Session,
): Promise<Report> {
  const hooks = { ...given, waitsForLock: true };
  const resumed = await withStore(
    db,
    "create",
    (store) => {
      const run = runWithUid(store, uid);
      return run && resumeRun(store, run.id, sessionChoices, executor, hooks);
    },
    hooks.onWarning,
  );
  if (resumed !== undefined) return resumed;

  const plan = await planRun();
  const wanted = plan.choices.name;
  const name = wanted && (await withStore(db, "read", (store) => freeRunName(store, wanted)));
  const choices = { ...plan.choices, ...sessionChoices, name, db };
  return startPlan({ ...plan, uid, choices }, executor, hooks);
}
