import { chooseExecutor } from "../../cluster/choose-executor.js";
import { jobKind } from "../../jobs/kinds.js";
import { jobToResume } from "../../jobs/resume.js";
import { continueJob, specOf } from "../../jobs/runner.js";
import {
  LENGTH_SETTINGS,
  pairsFrom,
  SESSION_SETTINGS,
  sessionChoicesIn,
} from "../../run/run-options.js";
import { ON_WORKERS } from "../../run/unused-choices.js";
import { findRun } from "../../store/runs.js";
import { isPlayed } from "../../store/settings.js";
import type { Command } from "../command.js";
import { withDatabase } from "../database.js";
import { DATABASE_FLAG, readFlags } from "../flags.js";
import { answerOfKind } from "../playing/jobs.js";
import { watched } from "../playing/play.js";
import { SESSION_FLAGS } from "../playing/run-command.js";
import { warnOfUnused } from "../unused-flags.js";
import { followsVerdict, VERDICT_FLAG } from "../playing/verdict-status.js";

export const command: Command = {
  operands: "[RUN]",
  flags: {
    Run: {
      pairs: { value: "N", about: "extend each pairing to this many pairs in all" },
      games: { value: "N", about: "the same in games" },
      ...VERDICT_FLAG,
      ...SESSION_FLAGS,
      ...DATABASE_FLAG,
    },
  },
  examples: [
    ["resume", "continue the job of the latest run: its missing games, and any later steps"],
    ["resume nightly --pairs 2000", "make a finished run longer"],
  ],
  run: (call) => {
    const flags = readFlags({ ...LENGTH_SETTINGS, ...SESSION_SETTINGS }, call);
    const pairs = pairsFrom(flags);
    if (flags.queue !== undefined) warnOfUnused(call, ["concurrency", "pin"], ON_WORKERS);
    return withDatabase(call, "write", async (store) => {
      const run = findRun(store, call.operands[0]);
      const job = jobToResume(store, run, pairs);
      const [spec, presenter] = [specOf(job), answerOfKind(job.kind)];
      const hasSprt = isPlayed(run.settings) && run.settings.sprt !== null;
      const byVerdict = followsVerdict(call, presenter.hasTest?.(spec) ?? hasSprt);
      const location = { ...flags, db: store.file };
      const result = await watched(location, (hooks) =>
        continueJob(jobKind(job.kind), store, job, {
          choices: sessionChoicesIn(flags),
          executor: chooseExecutor(flags),
          hooks,
          extension: { run: run.id, pairs },
        }),
      );
      return presenter.answer(result, byVerdict, location, spec);
    });
  },
};
