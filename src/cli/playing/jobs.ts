// Running a job in the terminal. A kind's command and `resume` give the same answer.

import { chooseExecutor } from "../../cluster/choose-executor.js";
import type { JobKind, JobSpec, NewJob } from "../../jobs/job.js";
import { startJob } from "../../jobs/runner.js";
import type { Report } from "../../results/report.js";
import type { RunLocation } from "../../system/hints.js";
import { EXIT, type Answer } from "../command.js";
import { interruption } from "../interrupt.js";
import { SPSA_ANSWER, TEXEL_ANSWER } from "../tuning.js";
import { BISECT_ANSWER } from "./bisect.js";
import { closingAnswer, watched, type JobAnswer } from "./play.js";
import { STAGES_ANSWER } from "./stages.js";

const PLAY_ANSWER: JobAnswer<JobSpec, Report> = { answer: closingAnswer };

/** A kind that is not listed here answers with its result as JSON. */
const ANSWERS: Readonly<Record<string, JobAnswer<JobSpec, unknown>>> = {
  play: PLAY_ANSWER,
  stages: STAGES_ANSWER,
  spsa: SPSA_ANSWER,
  texel: TEXEL_ANSWER,
  bisect: BISECT_ANSWER,
};

const PLAIN_ANSWER: JobAnswer<JobSpec, unknown> = {
  answer: (result) => ({
    data: Object(result),
    text: JSON.stringify(result, null, 2),
    status: interruption().aborted ? EXIT.interrupted : EXIT.done,
  }),
};

export function answerOfKind(kind: string): JobAnswer<JobSpec, unknown> {
  return ANSWERS[kind] ?? PLAIN_ANSWER;
}

/** Prepares and runs a job, with its progress on the screen. `byVerdict` is `--exit-verdict`. */
export async function runJobCommand<Settings, Spec extends JobSpec, Result>(
  kind: JobKind<Settings, Spec, Result>,
  settings: Settings,
  choices: JobSpec["choices"],
  byVerdict = false,
): Promise<Answer> {
  const job = await watched(choices, (hooks) => kind.prepare(settings, choices, hooks));
  return runPreparedJob(kind, job, byVerdict);
}

export async function runPreparedJob<Settings, Spec extends JobSpec, Result>(
  kind: JobKind<Settings, Spec, Result>,
  job: NewJob<Spec>,
  byVerdict: boolean,
): Promise<Answer> {
  const location: RunLocation = job.spec.choices;
  const executor = chooseExecutor(location);
  const result = await watched(location, (hooks) => startJob(kind, job, executor, hooks));
  return answerOfKind(kind.name).answer(result, byVerdict, location, job.spec);
}
