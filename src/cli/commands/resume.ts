import { playedRun, resumeRun } from "../../arena/resume-run.js";
import { CONCURRENCY, LENGTH_SETTINGS, pairsFrom } from "../../arena/run-options.js";
import type { Command } from "../command.js";
import { withDatabase } from "../database.js";
import { CONCURRENCY_FLAG, DATABASE_FLAG, readFlags } from "../flags.js";
import { play } from "../play.js";
import { followsVerdict, VERDICT_FLAG } from "../verdict-status.js";

export const command: Command = {
  operands: "[RUN]",
  flags: {
    Run: {
      pairs: { value: "N", about: "extend each pairing to this many pairs in all" },
      games: { value: "N", about: "the same in games" },
      ...VERDICT_FLAG,
      ...CONCURRENCY_FLAG,
      ...DATABASE_FLAG,
    },
  },
  examples: [
    ["resume", "play the games that the latest run is missing"],
    ["resume nightly --pairs 2000", "make a finished run longer"],
  ],
  run: (call) => {
    const flags = readFlags({ ...LENGTH_SETTINGS, concurrency: CONCURRENCY }, call);
    const changes = { ...flags, pairs: pairsFrom(flags) };
    return withDatabase(call, "write", (store) => {
      const { id, settings } = playedRun(store, call.operands[0]);
      const byVerdict = followsVerdict(call, settings.sprt !== null);
      return play((hooks) => resumeRun(store, id, changes, hooks), byVerdict);
    });
  },
};
