// `match`, `gauntlet`, `tournament` and `selfplay`, which differ mainly in their engines.

import { setting } from "../../input/setting.js";
import { text } from "../../input/values.js";
import { play } from "../../jobs/kinds/play.js";
import { prepareStages, stages } from "../../jobs/kinds/stages.js";
import { withRunFile } from "../../run/run-file.js";
import { DEFAULTS } from "../../run/run-options.js";
import {
  ALL_SETTINGS,
  LENGTH_SETTINGS,
  SCREEN_SETTINGS,
  SELFPLAY_SETTINGS,
  TOURNAMENT_SETTINGS,
} from "../../run/run-settings.js";
import type { RunRequest } from "../../run/start-run.js";
import { SPRT_SETTINGS } from "../../stats/sprt-settings.js";
import type { Answer, Call, Command } from "../command.js";
import { readFlags } from "../flags.js";
import { interruption } from "../interrupt.js";
import { closingAnswer, PLAY_FLAGS, runPreparedJob } from "../playing/play.js";
import { STAGES_ANSWER } from "../playing/stages.js";
import { checkExitVerdict, VERDICT_FLAG } from "../playing/verdict-status.js";

const CONFIG_FLAG = {
  config: setting(text, {
    value: "FILE",
    repeated: "refused",
    about: "take the engines, settings and stages from a TOML file; flags override it",
  }),
};

const RUN_FLAGS: Command["flags"] = {
  [`Length (${DEFAULTS.pairs} pairs by default, or until an SPRT decides)`]: {
    ...LENGTH_SETTINGS,
    ...SPRT_SETTINGS,
    ...SCREEN_SETTINGS,
    ...VERDICT_FLAG,
  },
  ...PLAY_FLAGS,
  File: CONFIG_FLAG,
};

async function runFromFlags(command: RunRequest["command"], call: Call): Promise<Answer> {
  const { config, ...choices } = readFlags({ ...CONFIG_FLAG, ...ALL_SETTINGS }, call);
  const typed: RunRequest = { command, engines: call.operands, choices };
  const [request = typed, ...later] = config === undefined ? [] : withRunFile(config, typed);
  checkExitVerdict(call, (later.at(-1) ?? request).choices.sprt !== undefined);
  if (later.length === 0) return runPreparedJob(play, { answer: closingAnswer }, { spec: request });
  const job = await prepareStages([request, ...later], interruption());
  return runPreparedJob(stages, STAGES_ANSWER, job);
}

export const match: Command = {
  operands: "[FIRST] [SECOND]",
  flags: RUN_FLAGS,
  examples: [
    [
      "match classic classic:depth=4,name=shallow --nodes 1000 --sprt 0,20",
      "test an engine against a copy with other settings",
    ],
    [
      "match new.toml old.toml --tc 10+0.1 --sprt -5,0 --exit-verdict",
      "fail a CI job if a change does harm",
    ],
    [
      "match classic material --pairs 500 --resign --draw",
      "measure an Elo difference, and end decided games early",
    ],
  ],
  run: (call) => runFromFlags("match", call),
};

export const gauntlet: Command = {
  operands: "[CANDIDATE] [OPPONENT...]",
  flags: RUN_FLAGS,
  examples: [
    [
      "gauntlet v4 v1 v2 v3 --pairs 1000 --tc 10+0.1",
      "the newest version against three older ones",
    ],
    ["gauntlet --config nightly.toml --name friday", "the run that a file describes"],
  ],
  run: (call) => runFromFlags("gauntlet", call),
};

export const tournament: Command = {
  operands: "[ENGINE...]",
  flags: { Format: TOURNAMENT_SETTINGS, ...RUN_FLAGS },
  examples: [
    ["tournament classic material random --pairs 50", "everyone against everyone"],
    [
      "tournament a b c d e --format swiss --single --book start --tc 75/1200:60+1",
      "a Swiss event of single games, on a tournament clock",
    ],
    ["tournament v4 v3 v2 v1 --format knockout --pairs 20", "a knockout with v4 as the top seed"],
  ],
  run: (call) => runFromFlags("tournament", call),
};

export const selfplay: Command = {
  operands: "[ENGINE]",
  flags: {
    "Games (100 pairs by default)": { ...LENGTH_SETTINGS, ...SELFPLAY_SETTINGS, ...CONFIG_FLAG },
    ...PLAY_FLAGS,
  },
  examples: [
    [
      "selfplay classic --games 20000 --nodes 1000 --resign",
      'games for "tune texel" to learn from',
    ],
  ],
  run: (call) => runFromFlags("selfplay", call),
};
