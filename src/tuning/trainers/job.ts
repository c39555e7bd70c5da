// A job's record in the database, which belongs to one process from its start to its end.

import type { ResolvedEngine } from "../../engines/definitions/resolve.js";
import { trainingReport } from "../../results/training-report.js";
import { writePatiently, type Waiting } from "../../store/patience.js";
import { lockTraining, type RunLock } from "../../store/run-lock.js";
import type { Store } from "../../store/store.js";
import {
  deleteEmptyTrainings,
  hasRuns,
  insertTraining,
  roundsOf,
  saveTraining,
  trainingNamed,
  type Training,
} from "../../store/trainings.js";
import { isLocked } from "../../store/trouble.js";
import { InputError, messageOf, quoted } from "../../system/errors.js";

export interface JobPlan extends Pick<Training, "name" | "trainer" | "plannedRounds"> {
  readonly first: ResolvedEngine;
}

/** Runs `work` on the job of this name, which is begun if it is new, and records how that ends. */
export async function withJob(
  store: Store,
  { first, ...plan }: JobPlan,
  waiting: Waiting,
  work: (job: Training) => Promise<void>,
): Promise<Training> {
  const { name: engine, identity } = first.player;
  const begun = { ...plan, engine, identity, file: first.file.path };
  const running = { ...begun, status: "running", error: null } as const;
  let lock: RunLock | undefined;

  // The lock is taken before the commit, so that nobody sees the job running without it.
  const begin = (): Training => {
    const stored = trainingNamed(store, plan.name) ?? insertTraining(store, running);
    lock = lockTraining(store, stored);
    if (stored.identity !== identity && hasRuns(store, stored)) {
      throw new InputError(
        `the job ${quoted(plan.name)} was begun by another engine; choose another --name`,
      );
    }
    const plannedRounds = Math.max(plan.plannedRounds, roundsOf(store, stored).length);
    const job = { ...stored, ...running, plannedRounds };
    saveTraining(store, job);
    return job;
  };
  const end = (job: Training): Promise<Training> =>
    writePatiently(
      store,
      () => {
        saveTraining(store, job);
        deleteEmptyTrainings(store);
        return job;
      },
      waiting,
    );

  try {
    const job = await writePatiently(store, begin, waiting);
    try {
      await work(job);
    } catch (error) {
      const ending =
        waiting.signal?.aborted === true
          ? { status: "interrupted" as const }
          : { status: "failed" as const, error: messageOf(error) };
      if (!isLocked(error)) await end({ ...job, ...ending });
      throw error;
    }
    // An earlier command may have asked for more rounds than this one.
    const isDone = trainingReport(store, job).rounds.every(({ stage }) => stage === "done");
    return await end({ ...job, status: isDone ? "finished" : "interrupted" });
  } finally {
    lock?.release();
  }
}
