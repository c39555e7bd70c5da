import { spsa, SPSA_SETTINGS } from "../../jobs/kinds/spsa.js";
import { LENGTH_SETTINGS, RUN_SETTINGS } from "../../run/run-settings.js";
import { SPSA_DEFAULTS } from "../../tuning/spsa.js";
import type { Command } from "../command.js";
import { readFlags, refuseUnused } from "../flags.js";
import { PLAY_FLAGS, runJobCommand } from "../playing/play.js";
import { checkExitVerdict } from "../playing/verdict-status.js";
import { SPSA_ANSWER, VERIFY_FLAGS } from "../tuning.js";

const { params, out, stepPairs, quick, verify } = SPSA_SETTINGS;

export const command: Command = {
  operands: "ENGINE",
  flags: {
    [`Tuning (${SPSA_DEFAULTS.pairs} pairs by default)`]: {
      params,
      out,
      ...LENGTH_SETTINGS,
      stepPairs,
      quick,
    },
    Verification: VERIFY_FLAGS,
    ...PLAY_FLAGS,
  },
  examples: [
    [
      "tune spsa classic --params search.toml --pairs 20000 --nodes 2000 --verify",
      "tune options by playing, and test the result",
    ],
  ],
  run: (call) => {
    const settings = readFlags({ params, out, stepPairs, quick, verify }, call);
    const given = readFlags(RUN_SETTINGS, call);
    if (!settings.verify)
      refuseUnused(call, ["sprt", "model", "alpha", "beta"], "without --verify");
    checkExitVerdict(call, settings.verify);
    return runJobCommand(spsa, SPSA_ANSWER, { ...settings, engine: call.operands[0] ?? "" }, given);
  },
};
