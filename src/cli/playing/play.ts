// Code shared by the commands that play games: their flags, progress, Ctrl-C and final report.

import { chooseExecutor } from "../../cluster/choose-executor.js";
import { LIMIT_SETTINGS } from "../../engines/limit.js";
import type { JobKind, JobSpec, NewJob } from "../../jobs/job.js";
import { startJob } from "../../jobs/runner.js";
import type { Report } from "../../results/report.js";
import { runHeading } from "../../results/wording/run.js";
import { spsaForecast } from "../../results/wording/spsa.js";
import type { RunHooks } from "../../run/hooks.js";
import { DEFAULTS } from "../../run/run-options.js";
import {
  ADJUDICATION_SETTINGS,
  OPENING_SETTINGS,
  RECORD_SETTINGS,
  SESSION_SETTINGS,
  TIMEOUT_SETTINGS,
} from "../../run/run-settings.js";
import type { RunLocation } from "../../system/hints.js";
import { EXIT, type Answer, type Command } from "../command.js";
import { interruption } from "../interrupt.js";
import { REDRAWS, say, sayError, showProgress, warn } from "../status-area.js";
import { printable } from "../text/line.js";
import { progressLines } from "../text/progress.js";
import { reportText } from "../text/report.js";

/** All the flags of a run, except those that set how many games it plays. */
export const PLAY_FLAGS: Command["flags"] = {
  [`Search limit (${DEFAULTS.nodes} nodes by default)`]: { ...LIMIT_SETTINGS, ...TIMEOUT_SETTINGS },
  Openings: OPENING_SETTINGS,
  "Adjudication (a man scores 100; --resign and --draw alone use the values shown)":
    ADJUDICATION_SETTINGS,
  Run: { ...RECORD_SETTINGS, ...SESSION_SETTINGS },
};

/** How the terminal presents one kind of job. */
export interface JobAnswer<Spec, Result> {
  /**
   * Whether the job ends in an SPRT. If a kind of job lacks this method, `resume` looks for an SPRT
   * in the resumed run.
   */
  hasTest?(spec: Spec): boolean;
  answer(result: Result, location: RunLocation, spec: Spec): Answer;
}

function announce(report: Report): void {
  say(runHeading(report).join(": "));
  const forecast = spsaForecast(report);
  if (forecast !== undefined) say(forecast.text, forecast.tone);
}

/** Shows the progress of each run that `start` plays. */
export function watched<T>(
  { queue }: RunLocation,
  start: (hooks: RunHooks) => Promise<T>,
): Promise<T> {
  let announced: number | undefined;
  // Each run of a job checks its engines again, and would repeat the same warnings.
  const warned = new Set<string>();
  return start({
    signal: interruption(),
    onWarning: (message) => {
      if (!warned.has(message)) warn(message);
      warned.add(message);
    },
    onNotice: say,
    onStatus: (line) => showProgress(() => [line]),
    onProgress: (progress) => {
      if (announced !== progress.run) announce(progress.report);
      announced = progress.run;
      showProgress(() => progressLines(progress, REDRAWS, queue));
    },
  });
}

export function closingAnswer(report: Report, location: RunLocation): Answer {
  const answer = { data: report, text: `\n${reportText(report, location)}` };
  if (report.status === "finished") return { ...answer, outcome: report.outcome };
  if (report.status === "interrupted") return { ...answer, status: EXIT.interrupted };
  sayError(printable(String(report.error)));
  return { ...answer, status: EXIT.failed };
}

/** Prepares and runs a job, with its progress on the screen. */
export async function runJobCommand<Settings, Spec extends JobSpec, Result>(
  kind: JobKind<Settings, Spec, Result>,
  presenter: JobAnswer<Spec, Result>,
  settings: Settings,
  given: JobSpec["choices"],
): Promise<Answer> {
  const job = await watched(given, (hooks) => kind.prepare(settings, given, hooks));
  return runPreparedJob(kind, presenter, job);
}

export async function runPreparedJob<Settings, Spec extends JobSpec, Result>(
  kind: JobKind<Settings, Spec, Result>,
  presenter: JobAnswer<Spec, Result>,
  job: NewJob<Spec>,
): Promise<Answer> {
  const location: RunLocation = job.spec.choices;
  const executor = chooseExecutor(location);
  const result = await watched(location, (hooks) => startJob(kind, job, executor, hooks));
  return presenter.answer(result, location, job.spec);
}
