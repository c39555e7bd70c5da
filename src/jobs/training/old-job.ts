// Resumes a training job of an earlier release, which stored the job's runs but not its settings.
// The settings are recovered from those runs. None is guessed, because a wrong guess would give
// other results, so the job stops at the first step whose settings no run shows.

import { existsSync } from "node:fs";
import { parseEngineSpec } from "../../engines/definitions/resolve.js";
import { isBuiltin } from "../../engines/player.js";
import { seedBehind } from "../../openings/seeds.js";
import { trainingReport, trainingStart } from "../../results/training-report.js";
import { playedRun, storedBook } from "../../run/resume-run.js";
import { givenSettingsOf, givenSessionIn, type GivenSettings } from "../../run/run-options.js";
import { stepsOfJob } from "../../store/jobs.js";
import { InputError, RunError } from "../../system/errors.js";
import { readEngines, type JobEngines } from "../../tuning/trainers/job-engines.js";
import type { JobContext } from "../job.js";
import { requireFinished, Training } from "./training.js";

/** Stops the job before a step whose settings are unknown. The message names those settings. */
class NotStored extends Error {}

async function finishBegunRuns(job: JobContext): Promise<void> {
  for (const { key, run } of stepsOfJob(job.store(), job.id())) {
    if (run === null || key.endsWith("-fit")) continue;
    const plan = (): Promise<never> => Promise.reject(new RunError(`run ${run} has been deleted`));
    requireFinished(await job.play(key, plan), job);
  }
}

/** Finds the job's first engine by its stored path or name, and checks its identity. */
async function recoverEngines(job: JobContext, name: string): Promise<JobEngines> {
  const { engine, file } = trainingStart(stepsOfJob(job.store(), job.id()));
  const { changes } = parseEngineSpec(engine);
  for (const spec of [changes === "" ? file : `${file}:${changes}`, engine]) {
    try {
      return await readEngines(job.store(), job.id(), { engine: spec, name, signal: job.signal });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  throw new NotStored(`its command, and ${engine} is not in this folder or has changed`);
}

async function playRounds(job: JobContext, session: GivenSettings): Promise<void> {
  const store = job.store();
  const { name, rounds: begun, plannedRounds } = trainingReport(store, job.id());
  const [games, test, elo] = (["games", "test", "elo"] as const).map((kind) => {
    const latest = begun.findLast(({ runs }) => runs[kind] !== null);
    return latest && { round: latest.round, run: playedRun(store, Number(latest.runs[kind])) };
  });
  if (games === undefined) throw new NotStored("the settings of its self-play");
  // Only an engine file that the job wrote can show that this is the folder where it began.
  const written = begun.flatMap(({ file }) => file ?? []);
  const isItsFolder = written.some((file) => existsSync(file));
  if (written.length > 0 && !isItsFolder)
    throw new NotStored(`its folder, and ${written.at(-1)} is not in this one`);
  const { settings, note } = games.run;
  const choices = {
    ...givenSettingsOf(settings),
    ...givenSessionIn(session),
    name,
    note: note ?? undefined,
    pairs: settings.pairs,
    order: settings.book.order,
    seed: seedBehind(settings.seed, games.round, 0),
    sprt: test?.run.settings.sprt ?? undefined,
  };
  // A round plays its match against the untrained engine before its test. So a job that has a test
  // but no such match was started without those matches.
  const eloPairs = elo?.run.settings.pairs ?? (test && 0);
  const plan = { choices, eloPairs, rounds: plannedRounds, folder: process.cwd() };
  const book = storedBook(store, games.run);
  const engines = await recoverEngines(job, name);
  await new Training(plan, job, engines, {
    book: { name: settings.book.name, book, duplicates: 0, cutShort: false },
    check(step) {
      if (step === "fit" && isBuiltin(engines.first.file))
        throw new NotStored("the settings of its fit");
      if (step === "fit" && !isItsFolder) throw new NotStored("its folder");
      if (step === "elo" && eloPairs === undefined) throw new NotStored("its --elo-pairs");
      if (step === "test" && test === undefined) throw new NotStored("its --sprt");
    },
  }).run();
}

export async function resumeOldJob(job: JobContext, session: GivenSettings): Promise<void> {
  await finishBegunRuns(job);
  await playRounds(job, session).catch((error: unknown) => {
    if (!(error instanceof NotStored)) throw error;
    job.hooks.onWarning?.(
      `an earlier release began this job and did not store ${error.message}; to train further, repeat its "tune rounds" command`,
    );
  });
}
