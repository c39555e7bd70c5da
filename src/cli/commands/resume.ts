import { chooseExecutor } from "../../cluster/choose-executor.js";
import type { JobSpec } from "../../jobs/job.js";
import { jobKind } from "../../jobs/kinds.js";
import { jobToResume } from "../../jobs/resume.js";
import { continueJob, specOf } from "../../jobs/runner.js";
import { pairsFrom, givenSessionIn } from "../../run/run-options.js";
import { LENGTH_SETTINGS, SESSION_SETTINGS } from "../../run/run-settings.js";
import { ON_WORKERS } from "../../run/ignored-settings.js";
import { findRun } from "../../store/runs.js";
import { isPlayed } from "../../store/settings.js";
import { EXIT, type Command } from "../command.js";
import { DATABASE_FLAG, withDatabase } from "../database.js";
import { readFlags, warnOfUnused } from "../flags.js";
import { interruption } from "../interrupt.js";
import { closingAnswer, watched, type JobAnswer } from "../playing/play.js";
import { STAGES_ANSWER } from "../playing/stages.js";
import { checkExitVerdict, VERDICT_FLAG } from "../playing/verdict-status.js";
import { SPSA_ANSWER, TEXEL_ANSWER } from "../tuning.js";
import { BISECT_ANSWER } from "./bisect.js";
import { RATE_ANSWER } from "./rate.js";
import { ROUNDS_ANSWER } from "./tune-rounds.js";

/** The output format for each kind of job. It is the same as in the command that starts the job. */
const ANSWERS: Readonly<Record<string, JobAnswer<JobSpec, unknown>>> = {
  play: { answer: closingAnswer },
  stages: STAGES_ANSWER,
  spsa: SPSA_ANSWER,
  texel: TEXEL_ANSWER,
  rounds: ROUNDS_ANSWER,
  bisect: BISECT_ANSWER,
  rate: RATE_ANSWER,
};

/** For a kind of job that has no command of its own, the result is printed as JSON. */
const PLAIN_ANSWER: JobAnswer<JobSpec, unknown> = {
  answer: (result) => ({
    data: Object(result),
    text: JSON.stringify(result, null, 2),
    status: interruption().aborted ? EXIT.interrupted : EXIT.done,
  }),
};

export const command: Command = {
  operands: "[RUN]",
  flags: {
    Run: {
      pairs: { value: "N", about: "extend the run to N pairs for each pairing" },
      games: { value: "N", about: "the new length in games instead of pairs" },
      ...VERDICT_FLAG,
      ...SESSION_SETTINGS,
      ...DATABASE_FLAG,
    },
  },
  examples: [
    ["resume", "play the latest run's missing games, and any later steps of its command"],
    ["resume nightly --pairs 2000", "make a finished run longer"],
  ],
  run: (call) => {
    const flags = readFlags({ ...LENGTH_SETTINGS, ...SESSION_SETTINGS }, call);
    const pairs = pairsFrom(flags);
    if (flags.queue !== undefined) warnOfUnused(call, ["concurrency", "pin"], ON_WORKERS);
    return withDatabase(call, "write", async (store) => {
      const run = findRun(store, call.operands[0]);
      const job = jobToResume(store, run, pairs);
      const [spec, presenter] = [specOf(job), ANSWERS[job.kind] ?? PLAIN_ANSWER];
      const hasSprt = isPlayed(run.settings) && run.settings.sprt !== null;
      checkExitVerdict(call, presenter.hasTest?.(spec) ?? hasSprt);
      const location = { ...flags, db: store.file };
      const result = await watched(location, (hooks) =>
        continueJob(jobKind(job.kind), store, job, {
          given: givenSessionIn(flags),
          executor: chooseExecutor(flags),
          hooks,
          extension: { run: run.id, pairs },
        }),
      );
      return presenter.answer(result, location, spec);
    });
  },
};
