// Plays the stages of a run file in order. A stage is played only if the previous stage passed.

import { setting, type ValuesOf } from "../../input/setting.js";
import { text } from "../../input/values.js";
import type { StagesReport } from "../../results/job-results.js";
import { storedReport, type Report } from "../../results/report.js";
import { withRunFile } from "../../run/run-file.js";
import { givenSessionIn } from "../../run/run-options.js";
import { SESSION_SETTINGS } from "../../run/run-settings.js";
import { planStages } from "../../run/stages/plan-stages.js";
import { settingsOfStage } from "../../run/stages/written-settings.js";
import type { RunPlan, RunRequest } from "../../run/start-run.js";
import { unusedSettings } from "../../run/ignored-settings.js";
import { stepsOfJob } from "../../store/jobs.js";
import { findRun } from "../../store/runs.js";
import { contentHash } from "../../system/content-hash.js";
import type { JobContext, JobKind, JobSpec, NewJob } from "../job.js";
import { specOf } from "../runner.js";
import { stageBook, stageEngine, stageKey, type Stages } from "../stage-inputs.js";
import { PLAY_SETTINGS } from "./play.js";

const SETTINGS = {
  ...PLAY_SETTINGS,
  config: setting(text, { value: "FILE", about: "the run file", required: true }),
};

export type StagesSpec = Stages & JobSpec;

/**
 * Whether the next stage may be played. A stage without an SPRT passes when it finishes. Identical
 * play also passes, because the engines may differ under a later stage's settings.
 */
function allowsNextStage({ status, outcome }: Pick<Report, "status" | "outcome">): boolean {
  return (
    status === "finished" && (outcome === null || outcome === "passed" || outcome === "identical")
  );
}

function unlessOfSession(key: string, value: unknown): unknown {
  return Object.hasOwn(SESSION_SETTINGS, key) ? undefined : value;
}

/** Plans a job of stages. The `request` key ignores settings such as concurrency. */
export async function prepareStages(
  [first, ...later]: readonly RunRequest[],
  signal?: AbortSignal,
): Promise<NewJob<StagesSpec>> {
  if (first === undefined) throw new TypeError("a run file has no stages");
  const plan = await planStages([first, ...later], signal);
  const { db, name } = first.choices;
  const description = JSON.stringify([plan.kind, plan.name, plan.stages], unlessOfSession);
  return {
    spec: { ...plan, choices: { ...givenSessionIn(first.choices), db, name } },
    request: contentHash(description).slice(0, 16),
  };
}

async function playStages(plan: StagesSpec, job: JobContext): Promise<StagesReport> {
  const reports: Report[] = [];
  for (const [index, stage] of plan.stages.entries()) {
    const report = await job.play(stageKey(index), async () => {
      job.signal?.throwIfAborted();
      const name = plan.name === null ? undefined : `${plan.name}-${stageKey(index)}`;
      const given = { ...settingsOfStage(stage), ...givenSessionIn(plan.choices), name };
      const field: RunPlan["field"][number][] = [];
      for (const engine of stage.engines) field.push(await stageEngine(job, plan, engine));
      for (const warning of unusedSettings(given, field)) job.hooks.onWarning?.(warning);
      return { kind: plan.kind, field, given, book: await stageBook(job, plan, stage) };
    });
    reports.push(report);
    if (!allowsNextStage(report)) break;
  }
  const last = reports.at(-1);
  if (last === undefined) throw new TypeError("a plan has no stages");
  return { ...last, stages: reports.map(({ run, outcome }) => ({ run, outcome })) };
}

export const stages: JobKind<ValuesOf<typeof SETTINGS>, StagesSpec, StagesReport> = {
  name: "stages",
  settings: SETTINGS,
  prepare: ({ config, command, engines, ...own }, given, { signal }) =>
    prepareStages(withRunFile(config, { command, engines, choices: { ...own, ...given } }), signal),
  run: playStages,
  // Only an unfinished job is continued. After the job has ended, the same command starts a new
  // job.
  continues(store, earlier) {
    const last = stepsOfJob(store, earlier.id).findLast(({ run }) => run !== null);
    if (last === undefined || last.run === null) return false;
    const report = storedReport(store, findRun(store, last.run));
    const isLastStage = last.key === stageKey(specOf<StagesSpec>(earlier).stages.length - 1);
    return report.status !== "finished" || (!isLastStage && allowsNextStage(report));
  },
};
