// Every setting of a run, declared once. The flags and their help, the keys of a run file, the
// library's options, the lab's checks and the message to workers all come from these tables.
//
// Do not reorder the settings: an unfinished job is found again by a hash that depends on their order.

import * as z from "zod";
import { MAX_TABLEBASE_PIECES } from "../endgame/material.js";
import { STARTUP_SECONDS } from "../engines/external/external-engine.js";
import { LIMIT_SETTINGS } from "../engines/limit.js";
import { DEFAULT_TIE_BREAK_PAIRS } from "../formats/knockout.js";
import {
  DEFAULT_TOURNAMENT,
  formatOf,
  TOURNAMENT_FORMATS,
  type FormatName,
} from "../formats/registry.js";
import { DEFAULT_RANDOM_PLIES } from "../formats/selfplay.js";
import type { DrawRule, ResignRule } from "../game/adjudication.js";
import { encodingName } from "../input/encoding.js";
import { LIMITS } from "../input/limits.js";
import { exampleOf, runSetting, type StoredFields } from "../input/run-setting.js";
import {
  fileName,
  oneOf,
  parseAssignments,
  realNumber,
  seconds,
  someOf,
  table,
  text,
  truth,
  wholeNumber,
} from "../input/values.js";
import { SHIPPED_BOOKS, START_BOOK } from "../openings/find-book.js";
import { ORDERS } from "../openings/order.js";
import { MAX_SEED } from "../openings/seeds.js";
import { VARIANTS } from "../rules/variant.js";
import { SPRT_SETTINGS } from "../stats/sprt-settings.js";
import { TIE_BREAKS } from "../stats/tie-breaks.js";
import { DEFAULT_DATABASE } from "../store/store.js";
import { messageOf } from "../system/errors.js";

const MAX_PAIRS = 500_000_000;

/**
 * The schema of an adjudication rule (resign or draw). It accepts a TOML table, a `key=value,…`
 * text, `true` for the default values, or `false` to turn the rule off.
 */
function rule<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodType<z.output<z.ZodObject<Shape>> | null | undefined> {
  const fromAnyForm = (value: unknown, context: z.RefinementCtx): unknown => {
    if (value === false || value === "false") return null;
    if (value === true || value === "true") return {};
    try {
      return typeof value === "string" ? parseAssignments(value) : value;
    } catch (error) {
      context.addIssue({ code: "custom", message: messageOf(error) });
      return z.NEVER;
    }
  };
  return z.preprocess(fromAnyForm, table(shape).nullish());
}

export const LENGTH_SETTINGS = {
  pairs: runSetting(wholeNumber(1, MAX_PAIRS), {
    value: "N",
    about:
      "the number of pairs of games in each pairing; a pair is one opening, played with both colours",
    scope: "run",
    inLab: true,
    isPublic: true,
  }),
  games: runSetting(wholeNumber(1, 2 * MAX_PAIRS), {
    value: "N",
    about: "the length in games instead of pairs; it must be even",
    scope: "run",
    storedAs: null,
    inLab: true,
  }),
};

export const TIMEOUT_SETTINGS = {
  timeMargin: runSetting(seconds(0), {
    value: "SECONDS",
    about: "how far an engine may exceed its time before it loses",
    default: 0.1,
    scope: "game",
    storedAs: "timeMarginMs",
    inLab: true,
    noEffect: "without --tc or --movetime",
  }),
  hangTimeout: runSetting(seconds(0.001), {
    value: "SECONDS",
    about: "without a time limit, an engine loses if one move takes longer than this",
    default: 60,
    scope: "game",
    storedAs: "hangMs",
    inLab: true,
    noEffect: "with --tc or --movetime",
  }),
};

const RESIGN_RULE = rule({
  score: wholeNumber(1, 10_000).default(300),
  moves: wholeNumber(1, 1000).default(3),
  sides: wholeNumber(1, 2).default(2),
});

const DRAW_RULE = rule({
  score: wholeNumber(0, 10_000).default(10),
  moves: wholeNumber(1, 1000).default(8),
  after: wholeNumber(0, 1000).default(40),
});

export const ADJUDICATION_SETTINGS = {
  resign: runSetting(RESIGN_RULE, {
    value: "score=300,moves=3,sides=2",
    repeated: "keys",
    bare: true,
    about:
      'end a game when "sides" engines (1 or 2) have reported a lead of at least "score" for "moves" moves in a row; off by default',
    example: exampleOf<boolean | Partial<ResignRule>>(true),
    default: null,
    scope: "game",
    storedAs: "adjudication.resign",
    inLab: true,
  }),
  draw: runSetting(DRAW_RULE, {
    value: "score=10,moves=8,after=40",
    repeated: "keys",
    bare: true,
    about:
      'from move "after" on, draw a game when both scores stay within "score" of zero for "moves" moves; off by default',
    example: exampleOf<boolean | Partial<DrawRule>>(true),
    default: null,
    scope: "game",
    storedAs: "adjudication.draw",
    inLab: true,
  }),
  maxMoves: runSetting(wholeNumber(1, 10_000), {
    value: "N",
    about: "draw a game when each side has made N moves",
    default: 300,
    scope: "game",
    storedAs: "adjudication.maxMoves",
    inLab: true,
  }),
  tablebase: runSetting(wholeNumber(2, MAX_TABLEBASE_PIECES), {
    value: "PIECES",
    about:
      "take the result from the endgame tables when at most this many pieces are left; off by default",
    scope: "game",
    storedAs: "adjudication.tablebase",
    inLab: true,
  }),
};

export const OPENING_SETTINGS = {
  book: runSetting(text, {
    value: "NAME|FILE",
    choices: [...SHIPPED_BOOKS, START_BOOK],
    about:
      "the opening book: early (the default), closed, unbalanced, balanced, ballot (the default in self-play), middlegame, ending, start, or a PDN or FEN file",
    scope: "run",
    storedAs: null,
    inLab: true,
  }),
  bookPlies: runSetting(wholeNumber(1, 1000), {
    value: "N",
    about: "use only the first N plies of each game in the book",
    scope: "run",
    storedAs: null,
    inLab: true,
  }),
  /** The text encoding of the book file, if it is not detected. */
  encoding: runSetting(encodingName, {
    value: "NAME",
    about: "the text encoding of the book file, if it is not detected correctly",
    scope: "run",
    storedAs: null,
    noEffect: "without --book",
  }),
  order: runSetting(oneOf("order", ORDERS), {
    value: "NAME",
    about: "the order of the openings: random (the default) or sequential",
    scope: "run",
    storedAs: null,
    inLab: true,
  }),
  seed: runSetting(wholeNumber(0, MAX_SEED), {
    value: "N",
    about: "the seed for the order of openings and other random choices; a new one by default",
    scope: "run",
    inLab: true,
    isPublic: true,
  }),
  variant: runSetting(oneOf("variant", VARIANTS), {
    value: "NAME",
    about: `the rules: ${VARIANTS.join(", ")}`,
    default: "international",
    scope: "game",
    inLab: true,
    isPublic: true,
  }),
};

/** Every setting with the scope `session` must be here, because these are the flags of `resume`. */
export const SESSION_SETTINGS = {
  concurrency: runSetting(wholeNumber(1, LIMITS.concurrency), {
    value: "N",
    about: "how many games to play at once; by default as many as fit on the cores",
    scope: "session",
    isPublic: true,
    noEffect: "with --queue; give it to the workers",
  }),
  pin: runSetting(truth, {
    about: "keep each game on its own cores, where the system allows it",
    default: false,
    scope: "session",
    isPublic: true,
    noEffect: "with --queue; give it to the workers",
  }),
  startupTimeout: runSetting(seconds(0.001), {
    value: "SECONDS",
    about: "how long to wait for an engine to start",
    default: STARTUP_SECONDS,
    scope: "session",
    storedAs: "startupMs",
    noEffect: "on built-in engines",
  }),
  /** The run stops if more than this percentage of its games are forfeited. */
  maxFaultRate: runSetting(realNumber(0, 100, "a percentage"), {
    value: "PERCENT",
    about:
      "stop the run when more than ten games are forfeited and they exceed this percentage of its games; 0 stops it at the first forfeit (Swiss and Berger events stop only if you set this)",
    default: 1,
    scope: "session",
    inLab: true,
    isPublic: true,
  }),
  log: runSetting(fileName, {
    value: "FILE",
    about: "append all messages to and from external engines to this file",
    scope: "session",
    storedAs: null,
    noEffect: "on built-in engines",
  }),
  /** The URL of a Redis or Valkey server, through which workers play the games. */
  queue: runSetting(text, {
    value: "URL",
    about: "have workers play the games, through this Redis or Valkey server",
    scope: "session",
    storedAs: null,
  }),
};

export const RECORD_SETTINGS = {
  name: runSetting(text, {
    value: "TEXT",
    about: "a name for the run, which commands accept in place of its number",
    scope: "run",
    storedAs: null,
    sameInAllStages: true,
  }),
  note: runSetting(text, {
    value: "TEXT",
    about: "a note to store with the run",
    scope: "run",
    storedAs: null,
    inLab: true,
  }),
  db: runSetting(fileName, {
    value: "FILE",
    about: `the database; ${DEFAULT_DATABASE} by default`,
    scope: "run",
    storedAs: null,
    sameInAllStages: true,
  }),
};

export const SCREEN_SETTINGS = {
  /** Begins an SPRT with quick games, and ends it there if the change is unpromising. */
  screen: runSetting(truth, {
    about:
      "begin an SPRT with quick games, and drop an unpromising change before any full-limit game; this saves time if most changes fail",
    scope: "game",
    inLab: true,
    isPublic: true,
  }),
};

/** The settings that every kind of run takes. */
export const RUN_SETTINGS = {
  ...LENGTH_SETTINGS,
  ...SPRT_SETTINGS,
  ...LIMIT_SETTINGS,
  ...TIMEOUT_SETTINGS,
  ...ADJUDICATION_SETTINGS,
  ...OPENING_SETTINGS,
  ...SESSION_SETTINGS,
  ...RECORD_SETTINGS,
  ...SCREEN_SETTINGS,
};

function formatHelp(kind: FormatName): string {
  return `${formatOf({ kind }).help ?? kind}${kind === DEFAULT_TOURNAMENT ? " (the default)" : ""}`;
}

export const TOURNAMENT_SETTINGS = {
  /** `round-robin` by default. */
  format: runSetting(oneOf("format", TOURNAMENT_FORMATS), {
    value: "NAME",
    about: TOURNAMENT_FORMATS.map(formatHelp).join("; "),
    example: exampleOf<Exclude<FormatName, "match" | "gauntlet" | "selfplay" | "spsa">>("swiss"),
    scope: "run",
    storedAs: null,
    sameInAllStages: true,
  }),
  /** The maximum number of sudden-death pairs when a knockout match is tied. */
  tieBreakPairs: runSetting(wholeNumber(0, 10_000), {
    value: "N",
    about: `the maximum number of extra pairs when a knockout match is tied, after which the higher seed wins; ${DEFAULT_TIE_BREAK_PAIRS} by default`,
    scope: "run",
    isPublic: true,
  }),
  /** The number of rounds of a Swiss event, or of a round robin with Berger tables. */
  rounds: runSetting(wholeNumber(1, 10_000), {
    value: "N",
    about:
      "the number of rounds in a Swiss or Berger event; by default, opponents play one pair in each round",
    scope: "run",
    isPublic: true,
    sameInAllStages: true,
  }),
  /** Each meeting of two engines is one game, not a pair of games. */
  single: runSetting(truth, {
    about: "play in rounds, with one game between opponents instead of a pair",
    scope: "run",
    isPublic: true,
    sameInAllStages: true,
  }),
  /** The tie-breaks for engines with equal points, in the order in which they are applied. */
  tieBreaks: runSetting(someOf("tie-break", TIE_BREAKS), {
    value: "NAME,...",
    choices: TIE_BREAKS,
    about: `how to rank engines with equal points; by default ${TIE_BREAKS.join(", then ")}`,
    scope: "run",
    isPublic: true,
  }),
};

export const SELFPLAY_SETTINGS = {
  /** The number of random plies that are played after the book opening, in each game. */
  randomPlies: runSetting(wholeNumber(0, 100), {
    value: "N",
    about: `how many random plies to play after each book opening; ${DEFAULT_RANDOM_PLIES} by default`,
    scope: "game",
    inLab: true,
    isPublic: true,
  }),
};

export const ALL_SETTINGS = { ...RUN_SETTINGS, ...TOURNAMENT_SETTINGS, ...SELFPLAY_SETTINGS };

// These modules use the settings but must not import this folder, so their types are extended here.
declare module "../game/settings.js" {
  interface Conditions extends StoredFields<typeof ALL_SETTINGS, "game"> {}
}
declare module "../store/settings.js" {
  interface PlaySettings extends StoredFields<typeof ALL_SETTINGS, "run" | "session"> {}
}
