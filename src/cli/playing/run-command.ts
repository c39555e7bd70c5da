// `match`, `gauntlet` and `tournament` differ only in their engines, and share all the rest.

import { chooseExecutor } from "../../cluster/choose-executor.js";
import { DEFAULT_RANDOM_PLIES } from "../../formats/selfplay.js";
import { text } from "../../input/values.js";
import { SHIPPED_BOOKS, START_BOOK } from "../../openings/find-book.js";
import { ORDERS } from "../../openings/order.js";
import { withRunFile } from "../../run/run-file.js";
import {
  DEFAULTS,
  RUN_SETTINGS,
  SELFPLAY_SETTINGS,
  sessionChoicesIn,
  TOURNAMENT_SETTINGS,
} from "../../run/run-options.js";
import { planStages } from "../../run/stages/plan-stages.js";
import { startRun, type RunRequest } from "../../run/start-run.js";
import { DEFAULT_DATABASE } from "../../store/store.js";
import type { Answer, Call, Command, Flags } from "../command.js";
import {
  BOOK_FILE_FLAGS,
  DATABASE_FLAG,
  readFlags,
  RUN_NAME_FLAGS,
  SEARCH_FLAGS,
  SPRT_FLAGS,
  VARIANT_FLAG,
} from "../flags.js";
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

export const RANDOM_PLIES_FLAG: Flags = {
  randomPlies: {
    value: "N",
    about: `random moves after the book's, in each game; ${DEFAULT_RANDOM_PLIES} by default`,
  },
};

export const LENGTH_FLAGS: Flags = {
  pairs: {
    value: "N",
    about: "pairs of games for each pairing; in a match, one opening with both colours",
  },
  games: { value: "N", about: "the same in games, an even number" },
};

export const STARTUP_FLAG: Flags = {
  startupTimeout: {
    value: "SECONDS",
    about: `wait for an engine to be ready; ${DEFAULTS.startupTimeout} by default`,
  },
};

export const QUEUE_FLAG: Flags = {
  queue: {
    value: "URL",
    about: "have workers play the games, through this Redis or Valkey server",
  },
};

export const SESSION_FLAGS: Flags = {
  concurrency: {
    value: "N",
    about: "games to play at once; by default as many as the cores can hold",
  },
  pin: { about: "keep each game on its own cores, where the system allows it" },
  ...STARTUP_FLAG,
  maxFaultRate: {
    value: "PERCENT",
    about: `stop if more games than this are forfeited; ${DEFAULTS.maxFaultRate} by default, and 100 in an event of rounds`,
  },
  ...QUEUE_FLAG,
  log: { value: "FILE", about: "record the conversations with engines" },
};

/** Everything about a run but its length. */
export const PLAY_FLAGS: Command["flags"] = {
  [`Search limit (${DEFAULTS.nodes} nodes by default)`]: {
    ...SEARCH_FLAGS,
    tc: {
      value: "[MOVES/]SECONDS[+INC]",
      about: "play on a clock; colons part its periods, as in 75/1200:60+1",
    },
    hangTimeout: {
      value: "SECONDS",
      about: `the longest wait for a move without a clock; ${DEFAULTS.hangTimeout} by default`,
    },
    timeMargin: {
      value: "SECONDS",
      about: `grace on the clock; ${DEFAULTS.timeMargin} by default`,
    },
  },
  Openings: {
    book: {
      value: "NAME|FILE",
      choices: [...SHIPPED_BOOKS, START_BOOK],
      about:
        "closed (the default), unbalanced, balanced, ballot (the default of self-play), start, or a PDN or FEN file",
    },
    ...BOOK_FILE_FLAGS,
    order: { value: "NAME", choices: ORDERS, about: "random (the default) or sequential" },
    seed: { value: "N", about: "repeats a run's openings and random choices; fresh by default" },
    ...VARIANT_FLAG,
  },
  "Adjudication (off by default; a bare flag takes the values shown)": {
    resign: {
      value: "score=300,moves=3,sides=2",
      repeated: "keys",
      bare: true,
      about: "end games that are lost",
    },
    draw: {
      value: "score=10,moves=8,after=40",
      repeated: "keys",
      bare: true,
      about: "end games that are level",
    },
    tablebase: {
      value: "PIECES",
      about: "end games that reach the endgame tables of so many pieces",
    },
    maxMoves: {
      value: "N",
      about: `draw after so many moves each; ${DEFAULTS.maxMoves} by default`,
    },
  },
  Run: {
    ...RUN_NAME_FLAGS,
    ...SESSION_FLAGS,
    ...DATABASE_FLAG,
  },
};

export const RUN_FLAGS: Command["flags"] = {
  [`Length (${DEFAULTS.pairs} pairs by default, or until an SPRT decides)`]: {
    ...LENGTH_FLAGS,
    ...SPRT_FLAGS,
    ...VERDICT_FLAG,
  },
  ...PLAY_FLAGS,
  File: CONFIG_FLAG,
};

export async function runFromFlags(command: RunRequest["command"], call: Call): Promise<Answer> {
  const { config, ...choices } = readFlags(
    { config: text.optional(), ...RUN_SETTINGS, ...TOURNAMENT_SETTINGS, ...SELFPLAY_SETTINGS },
    call,
  );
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
