import { chooseExecutor } from "../../cluster/choose-executor.js";
import type { Report } from "../../results/report.js";
import { playedRun, resumeRun } from "../../run/resume-run.js";
import {
  LENGTH_SETTINGS,
  pairsFrom,
  SESSION_SETTINGS,
  sessionChoicesIn,
} from "../../run/run-options.js";
import { ON_WORKERS } from "../../run/unused-choices.js";
import type { Command } from "../command.js";
import { withDatabase } from "../database.js";
import { DATABASE_FLAG, readFlags } from "../flags.js";
import { closingAnswer, watched } from "../playing/play.js";
import { SESSION_FLAGS } from "../playing/run-command.js";
import { stagesAnswer } from "../playing/stages.js";
import { spsaAnswer } from "../tuning.js";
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
    ["resume", "play the games that the latest run is missing, and any later stages"],
    ["resume nightly --pairs 2000", "make a finished run longer"],
  ],
  run: (call) => {
    const flags = readFlags({ ...LENGTH_SETTINGS, ...SESSION_SETTINGS }, call);
    const changes = { ...flags, pairs: pairsFrom(flags) };
    if (flags.queue !== undefined) warnOfUnused(call, ["concurrency", "pin"], ON_WORKERS);
    return withDatabase(call, "write", async (store) => {
      const { id, settings } = playedRun(store, call.operands[0]);
      const tuned = settings.spsa;
      const lastStage = settings.stage?.plan.stages.at(-1);
      const test = lastStage ? lastStage.choices["sprt"] : (settings.sprt ?? tuned?.verify);
      const byVerdict = followsVerdict(call, (test ?? null) !== null);
      const location = { ...flags, db: store.file };
      const resume = (): Promise<Report> =>
        watched(location, (hooks) => resumeRun(store, id, changes, chooseExecutor(flags), hooks));
      if (settings.stage !== undefined) {
        const report = await resume();
        if (report.status !== "finished") return closingAnswer(report, byVerdict, location);
        return stagesAnswer(settings.stage.plan, store.file, sessionChoicesIn(flags), byVerdict);
      }
      const report = await resume();
      return tuned === undefined
        ? closingAnswer(report, byVerdict, location)
        : spsaAnswer(store, report, byVerdict, location);
    });
  },
};
