import { chooseExecutor } from "../../cluster/choose-executor.js";
import type { JobKind, JobSpec, NewJob } from "../../jobs/job.js";
import { startJob } from "../../jobs/runner.js";
import type { RunLocation } from "../../system/hints.js";
import { type Answer } from "../command.js";
import { watched, type JobAnswer } from "./play.js";

/** Prepares and runs a job, with its progress on the screen. `byVerdict` is `--exit-verdict`. */
export async function runJobCommand<Settings, Spec extends JobSpec, Result>(
  kind: JobKind<Settings, Spec, Result>,
  presenter: JobAnswer<Spec, Result>,
  settings: Settings,
  choices: JobSpec["choices"],
  byVerdict = false,
): Promise<Answer> {
  const job = await watched(choices, (hooks) => kind.prepare(settings, choices, hooks));
  return runPreparedJob(kind, presenter, job, byVerdict);
}

export async function runPreparedJob<Settings, Spec extends JobSpec, Result>(
  kind: JobKind<Settings, Spec, Result>,
  presenter: JobAnswer<Spec, Result>,
  job: NewJob<Spec>,
  byVerdict: boolean,
): Promise<Answer> {
  const location: RunLocation = job.spec.choices;
  const executor = chooseExecutor(location);
  const result = await watched(location, (hooks) => startJob(kind, job, executor, hooks));
  return presenter.answer(result, byVerdict, location, job.spec);
}
