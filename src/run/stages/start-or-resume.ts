// A run that is one step of a longer job, which finds it again after a stop by its uid.

import type { Report } from "../../results/report.js";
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
}

export async function startOrResume(
  uid: string,
  planRun: () => Promise<RunPlan>,
  { db, choices: sessionChoices, executor, hooks: given }: Session,
): Promise<Report> {
  const hooks = { ...given, waitsForLock: true };
  const resumed = await withStore(db, "create", (store) => {
    const run = runWithUid(store, uid);
    return run && resumeRun(store, run.id, sessionChoices, executor, hooks);
  });
  if (resumed !== undefined) return resumed;

  const plan = await planRun();
  const wanted = plan.choices.name;
  const name = wanted && (await withStore(db, "read", (store) => freeRunName(store, wanted)));
  const choices = { ...plan.choices, ...sessionChoices, name, db };
  return startPlan({ ...plan, uid, choices }, executor, hooks);
}
