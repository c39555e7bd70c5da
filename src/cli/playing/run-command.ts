// `match`, `gauntlet` and `tournament` differ only in their engines, and share all the rest.

import { chooseExecutor } from "../../cluster/choose-executor.js";
import { LIMIT_SETTINGS } from "../../engines/limit.js";
import { text } from "../../input/values.js";
import { withRunFile } from "../../run/run-file.js";
import { DEFAULTS, sessionChoicesIn } from "../../run/run-options.js";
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
import { planStages } from "../../run/stages/plan-stages.js";
import { startRun, type RunRequest } from "../../run/start-run.js";
import { SPRT_SETTINGS } from "../../stats/sprt-settings.js";
import { DEFAULT_DATABASE } from "../../store/store.js";
import type { Answer, Call, Command, Flags } from "../command.js";
import { readFlags } from "../flags.js";
import { interruption } from "../interrupt.js";
import { closingAnswer, watched } from "./play.js";
import { stagesAnswer } from "./stages.js";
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

/** Everything about a run but its length. */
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
  if (later.length > 0) {
    const { db = DEFAULT_DATABASE } = request.choices;
    const plan = await planStages([request, ...later], db, interruption());
    return stagesAnswer(plan, db, sessionChoicesIn(request.choices), byVerdict);
  }
  const report = await watched(request.choices, (hooks) =>
    startRun(request, chooseExecutor(request.choices), hooks),
  );
  return closingAnswer(report, byVerdict, request.choices);
}
