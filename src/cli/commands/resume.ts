import { chooseExecutor } from "../../cluster/choose-executor.js";
import { formatOf } from "../../formats/registry.js";
import { playedRun, resumeRun } from "../../run/resume-run.js";
import { LENGTH_SETTINGS, pairsFrom, SESSION_SETTINGS } from "../../run/run-options.js";
import { ON_WORKERS } from "../../run/unused-choices.js";
import type { Command } from "../command.js";
import { withDatabase } from "../database.js";
import { DATABASE_FLAG, readFlags } from "../flags.js";
import { closingAnswer, watched } from "../play.js";
import { SESSION_FLAGS } from "../run-command.js";
import { spsaAnswer } from "../tuning.js";
import { warnOfUnused } from "../unused-flags.js";
import { followsVerdict, VERDICT_FLAG } from "../verdict-status.js";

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
    ["resume", "play the games that the latest run is missing"],
    ["resume nightly --pairs 2000", "make a finished run longer"],
  ],
  run: (call) => {
    const flags = readFlags({ ...LENGTH_SETTINGS, ...SESSION_SETTINGS }, call);
    const changes = { ...flags, pairs: pairsFrom(flags) };
    if (flags.queue !== undefined) warnOfUnused(call, ["concurrency", "pin"], ON_WORKERS);
    return withDatabase(call, "write", async (store) => {
      const { id, settings } = playedRun(store, call.operands[0]);
      const tuned = formatOf(settings).tunedEngine?.(settings);
      const byVerdict = followsVerdict(call, (settings.sprt ?? tuned?.verify ?? null) !== null);
      const location = { ...flags, db: store.file };
      const report = await watched(location, (hooks) =>
        resumeRun(store, id, changes, chooseExecutor(flags), hooks),
      );
      return tuned === undefined
        ? closingAnswer(report, byVerdict, location)
        : spsaAnswer(store, report, byVerdict, location);
    });
  },
};
