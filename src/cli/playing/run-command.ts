// Code shared by `match`, `gauntlet` and `tournament`, which differ only in their engines.

import { LIMIT_SETTINGS } from "../../engines/limit.js";
import { text } from "../../input/values.js";
import { play } from "../../jobs/kinds/play.js";
import { prepareStages, stages } from "../../jobs/kinds/stages.js";
import { withRunFile } from "../../run/run-file.js";
import { DEFAULTS } from "../../run/run-options.js";
import {
  ADJUDICATION_SETTINGS,
  ALL_SETTINGS,
  LENGTH_SETTINGS,
  OPENING_SETTINGS,
  RECORD_SETTINGS,
  SELFPLAY_SETTINGS,
  SESSION_SETTINGS,
  TIMEOUT_SETTINGS,
} from "../../run/run-settings.js";
import { type RunRequest } from "../../run/start-run.js";
import { SPRT_SETTINGS } from "../../stats/sprt-settings.js";
import type { Answer, Call, Command, Flags } from "../command.js";
import { readFlags } from "../flags.js";
import { interruption } from "../interrupt.js";
import { runPreparedJob } from "./jobs.js";
import { closingAnswer } from "./play.js";
import { STAGES_ANSWER } from "./stages.js";
import { followsVerdict, VERDICT_FLAG } from "./verdict-status.js";

export const CONFIG_FLAG: Flags = {
  config: {
    value: "FILE",
    repeated: "refused",
    about: "take the engines, settings and stages from a TOML file; flags override it",
  },
};

export const RANDOM_PLIES_FLAG: Flags = SELFPLAY_SETTINGS;
export const LENGTH_FLAGS: Flags = LENGTH_SETTINGS;
export const STARTUP_FLAG: Flags = { startupTimeout: SESSION_SETTINGS.startupTimeout };
export const QUEUE_FLAG: Flags = { queue: SESSION_SETTINGS.queue };
export const SESSION_FLAGS: Flags = SESSION_SETTINGS;

/** All the flags of a run, except those that set how many games it plays. */
export const PLAY_FLAGS: Command["flags"] = {
  [`Search limit (${DEFAULTS.nodes} nodes by default)`]: { ...LIMIT_SETTINGS, ...TIMEOUT_SETTINGS },
  Openings: OPENING_SETTINGS,
  "Adjudication (off by default; a bare flag takes the values shown)": ADJUDICATION_SETTINGS,
  Run: { ...RECORD_SETTINGS, ...SESSION_SETTINGS },
};

export const RUN_FLAGS: Command["flags"] = {
  [`Length (${DEFAULTS.pairs} pairs by default, or until an SPRT decides)`]: {
    ...LENGTH_SETTINGS,
    ...SPRT_SETTINGS,
    ...VERDICT_FLAG,
  },
  ...PLAY_FLAGS,
  File: CONFIG_FLAG,
};

export async function runFromFlags(command: RunRequest["command"], call: Call): Promise<Answer> {
  const { config, ...choices } = readFlags({ config: text.optional(), ...ALL_SETTINGS }, call);
  const typed: RunRequest = { command, engines: call.operands, choices };
  const [request = typed, ...later] = config === undefined ? [] : withRunFile(config, typed);
  const byVerdict = followsVerdict(call, (later.at(-1) ?? request).choices.sprt !== undefined);
  return later.length === 0
    ? runPreparedJob(play, { answer: closingAnswer }, { spec: request }, byVerdict)
    : runPreparedJob(
        stages,
        STAGES_ANSWER,
        await prepareStages([request, ...later], interruption()),
        byVerdict,
      );
}
