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
    about: "pairs of games for each pairing; in a match, one opening with both colours",
    scope: "run",
    inLab: true,
    isPublic: true,
  }),
  games: runSetting(wholeNumber(1, 2 * MAX_PAIRS), {
    value: "N",
    about: "the same in games, an even number",
    scope: "run",
    storedAs: null,
    inLab: true,
  }),
};

export const TIMEOUT_SETTINGS = {
  timeMargin: runSetting(seconds(0), {
    value: "SECONDS",
    about: "how far an engine may overrun its time",
    default: 0.1,
    scope: "game",
    storedAs: "timeMarginMs",
    inLab: true,
    noEffect: "without --tc or --movetime",
  }),
  hangTimeout: runSetting(seconds(0.001), {
    value: "SECONDS",
    about: "the longest wait for a move without a clock",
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
    about: "end games that are lost",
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
    about: "end games that are level",
    example: exampleOf<boolean | Partial<DrawRule>>(true),
    default: null,
    scope: "game",
    storedAs: "adjudication.draw",
    inLab: true,
  }),
  maxMoves: runSetting(wholeNumber(1, 10_000), {
    value: "N",
    about: "draw after so many moves each",
    default: 300,
    scope: "game",
    storedAs: "adjudication.maxMoves",
    inLab: true,
  }),
  tablebase: runSetting(wholeNumber(2, MAX_TABLEBASE_PIECES), {
    value: "PIECES",
    about: "end games that reach the endgame tables of so many pieces",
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
      "closed (the default), unbalanced, balanced, ballot (the default of self-play), start, or a PDN or FEN file",
    scope: "run",
    storedAs: null,
    inLab: true,
  }),
  bookPlies: runSetting(wholeNumber(1, 1000), {
    value: "N",
    about: "take only so many plies of each game in the book",
    scope: "run",
    storedAs: null,
    inLab: true,
  }),
  /** The text encoding of the book file, if it is not detected. */
  encoding: runSetting(encodingName, {
    value: "NAME",
    about: "the encoding of a book file, if it is not recognised",
    scope: "run",
    storedAs: null,
    noEffect: "without --book",
  }),
  order: runSetting(oneOf("order", ORDERS), {
    value: "NAME",
    about: "random (the default) or sequential",
    scope: "run",
    storedAs: null,
    inLab: true,
  }),
  seed: runSetting(wholeNumber(0, MAX_SEED), {
    value: "N",
    about: "repeats a run's openings and random choices; fresh by default",
    scope: "run",
    inLab: true,
    isPublic: true,
  }),
  variant: runSetting(oneOf("variant", VARIANTS), {
    value: "NAME",
    about: VARIANTS.join(", "),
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
    about: "games to play at once; by default as many as the cores can hold",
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
    about: "wait for an engine to be ready",
    default: STARTUP_SECONDS,
    scope: "session",
    storedAs: "startupMs",
    noEffect: "on built-in engines",
  }),
  /** The run stops if more than this percentage of its games are forfeited. */
  maxFaultRate: runSetting(realNumber(0, 100, "a percentage"), {
    value: "PERCENT",
    about: "stop if more games than this are forfeited (100 in an event of rounds)",
    default: 1,
    scope: "session",
    inLab: true,
    isPublic: true,
  }),
  log: runSetting(fileName, {
    value: "FILE",
    about: "record the conversations with engines",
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
    about: "a name to find the run by",
    scope: "run",
    storedAs: null,
    sameInAllStages: true,
  }),
  note: runSetting(text, {
    value: "TEXT",
    about: "a remark to keep with the run",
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
    about: `sudden-death pairs for a level knockout tie, after which the higher seed goes through; ${DEFAULT_TIE_BREAK_PAIRS} by default`,
    scope: "run",
    isPublic: true,
  }),
  /** The number of rounds of a Swiss event, or of a round robin with Berger tables. */
  rounds: runSetting(wholeNumber(1, 10_000), {
    value: "N",
    about:
      "of a Swiss event, or of a round robin with several cycles; a meeting is then one pair by default",
    scope: "run",
    isPublic: true,
    sameInAllStages: true,
  }),
  /** Each meeting of two engines is one game, not a pair of games. */
  single: runSetting(truth, {
    about: "one game at each meeting, round by round",
    scope: "run",
    isPublic: true,
    sameInAllStages: true,
  }),
  /** The tie-breaks for engines with equal points, in the order in which they are applied. */
  tieBreaks: runSetting(someOf("tie-break", TIE_BREAKS), {
    value: "NAME,...",
    choices: TIE_BREAKS,
    about: `what orders those who are level; ${TIE_BREAKS.join()} by default`,
    scope: "run",
    isPublic: true,
  }),
};

export const SELFPLAY_SETTINGS = {
  /** The number of random plies that are played after the book opening, in each game. */
  randomPlies: runSetting(wholeNumber(0, 100), {
    value: "N",
    about: `random moves after the book's, in each game; ${DEFAULT_RANDOM_PLIES} by default`,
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
