// What a user may ask of a run. Flags, settings files and library calls all pass through here.

import { randomInt } from "node:crypto";
import { availableParallelism } from "node:os";
import * as z from "zod";
import { MAX_TABLEBASE_PIECES } from "../endgame/material.js";
import { STARTUP_SECONDS } from "../engines/external/external-engine.js";
import { LIMIT_SETTINGS, limitFrom, millisecondsIn } from "../engines/limit.js";
import type { Format } from "../formats/format.js";
import { formatOf, TOURNAMENT_FORMATS } from "../formats/registry.js";
import { encodingName } from "../input/encoding.js";
import { LIMITS } from "../input/limits.js";
import {
  oneOf,
  parseAssignments,
  realNumber,
  seconds,
  someOf,
  table,
  text,
  truth,
  wholeNumber,
  fileName,
} from "../input/values.js";
import { ORDERS } from "../openings/order.js";
import { MAX_SEED } from "../openings/seeds.js";
import { VARIANTS } from "../rules/variant.js";
import { SPRT_SETTINGS, sprtFrom } from "../stats/sprt-settings.js";
import { TIE_BREAKS } from "../stats/tie-breaks.js";
import { gamesPerPair, type FormatName, type PlaySettings } from "../store/settings.js";
import { InputError, messageOf } from "../system/errors.js";
import { packageVersion } from "../system/package.js";

export const DEFAULTS = {
  pairs: 100,
  /** The cap on an SPRT, which might otherwise go on for ever when the true Elo is between its bounds. */
  sprtPairs: 500_000,
  nodes: 10_000,
  timeMargin: 0.1,
  startupTimeout: STARTUP_SECONDS,
  hangTimeout: 60,
  maxFaultRate: 1,
  maxMoves: 300,
} as const;

const MAX_PAIRS = 500_000_000;

/** A rule is a table, or `key=value,…`, or just switched on or off. */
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
  pairs: wholeNumber(1, MAX_PAIRS).optional(),
  games: wholeNumber(1, 2 * MAX_PAIRS).optional(),
};

export const CONCURRENCY = wholeNumber(1, LIMITS.concurrency).optional();

/** How a run is played on this machine. A resume may change these. */
export const SESSION_SETTINGS = {
  concurrency: CONCURRENCY,
  pin: truth.optional(),
  startupTimeout: seconds(0.001).optional(),
  maxFaultRate: realNumber(0, 100, "a percentage").optional(),
  log: fileName.optional(),
  queue: text.optional(),
};

export type SessionChoices = z.output<z.ZodObject<typeof SESSION_SETTINGS>>;

/** Those that are given, and no others, so that they can be laid over other choices. */
export function sessionChoicesIn(choices: SessionChoices): SessionChoices {
  return Object.fromEntries(
    Object.entries(choices).filter(
      ([key, value]) => key in SESSION_SETTINGS && value !== undefined,
    ),
  );
}

type SessionSettings = Pick<
  PlaySettings,
  "concurrency" | "concurrencyGiven" | "pin" | "startupMs" | "maxFaultRate"
>;

/** Unless it is given, `concurrency` is an upper bound, which `readyToPlay` lowers to what fits. */
export function sessionFrom(choices: SessionChoices, before?: SessionSettings): SessionSettings {
  const { startupTimeout } = choices;
  const kept = before?.concurrencyGiven === false ? undefined : before;
  return {
    concurrency: choices.concurrency ?? kept?.concurrency ?? availableParallelism(),
    concurrencyGiven: choices.concurrency !== undefined || (kept ? kept.concurrencyGiven : false),
    pin: choices.pin ?? before?.pin ?? false,
    startupMs:
      startupTimeout === undefined
        ? (before?.startupMs ?? 1000 * DEFAULTS.startupTimeout)
        : millisecondsIn(startupTimeout),
    maxFaultRate: choices.maxFaultRate ?? before?.maxFaultRate ?? DEFAULTS.maxFaultRate,
  };
}

export const RUN_SETTINGS = {
  ...LENGTH_SETTINGS,
  ...SPRT_SETTINGS,
  ...LIMIT_SETTINGS,
  timeMargin: seconds(0).optional(),
  hangTimeout: seconds(0.001).optional(),
  resign: rule({
    score: wholeNumber(1, 10_000).default(300),
    moves: wholeNumber(1, 1000).default(3),
    sides: wholeNumber(1, 2).default(2),
  }).optional(),
  draw: rule({
    score: wholeNumber(0, 10_000).default(10),
    moves: wholeNumber(1, 1000).default(8),
    after: wholeNumber(0, 1000).default(40),
  }).optional(),
  maxMoves: wholeNumber(1, 10_000).optional(),
  tablebase: wholeNumber(2, MAX_TABLEBASE_PIECES).optional(),
  book: text.optional(),
  bookPlies: wholeNumber(1, 1000).optional(),
  encoding: encodingName.optional(),
  order: oneOf("order", ORDERS).optional(),
  seed: wholeNumber(0, MAX_SEED).optional(),
  variant: oneOf("variant", VARIANTS).optional(),
  ...SESSION_SETTINGS,
  name: text.optional(),
  note: text.optional(),
  db: fileName.optional(),
};

export const TOURNAMENT_SETTINGS = {
  format: oneOf("format", TOURNAMENT_FORMATS).optional(),
  tieBreakPairs: wholeNumber(0, 10_000).optional(),
  rounds: wholeNumber(1, 10_000).optional(),
  single: truth.optional(),
  tieBreaks: someOf("tie-break", TIE_BREAKS).optional(),
};

export const SELFPLAY_SETTINGS = { randomPlies: wholeNumber(0, 100).optional() };

export type RunChoices = z.output<
  z.ZodObject<typeof RUN_SETTINGS & typeof TOURNAMENT_SETTINGS & typeof SELFPLAY_SETTINGS>
>;

/** `undefined` if no length is given. */
export function pairsFrom({
  pairs,
  games,
}: Pick<RunChoices, "pairs" | "games">): number | undefined {
  if (games === undefined) return pairs;
  if (pairs !== undefined) throw new InputError("give either pairs or games, not both");
  if (games % 2 === 0) return games / 2;
  throw new InputError(
    `games: each opening is played with both colours, so the number must be even; try ${games + 1}${games === 1 ? ", or a tournament with --single" : ""}`,
  );
}

/** The number of pairs that each pairing plays. */
function lengthOf(format: Format, choices: RunChoices, hasSprt: boolean): number {
  const inRounds = format.roundsFor !== undefined;
  if (!inRounds && (choices.single === true || choices.rounds !== undefined))
    throw new InputError("only a round robin and a Swiss event can have rounds or single games");
  if (choices.single !== true)
    return pairsFrom(choices) ?? (inRounds ? 1 : hasSprt ? DEFAULTS.sprtPairs : DEFAULTS.pairs);
  if (choices.pairs === undefined && (choices.games ?? 1) === 1) return 1;
  throw new InputError("with single, each meeting is one game; for more games, give more rounds");
}

/** A run's settings, but for its book and its rounds, with every default filled in. */
export function settingsFrom(kind: FormatName, choices: RunChoices): Omit<PlaySettings, "book"> {
  const sprt = sprtFrom(choices);
  const format = formatOf({ kind });
  if (sprt !== null && format.refusesSprt !== undefined) throw new InputError(format.refusesSprt);
  const own = format.ownSettings?.(choices) ?? {};
  if (choices.tablebase !== undefined && (choices.variant ?? "international") !== "international") {
    throw new InputError(`the endgame tables are for international, not ${choices.variant}`);
  }
  if (own.tieBreakPairs === undefined && choices.tieBreakPairs !== undefined) {
    throw new InputError('only a knockout has tie-breaks; set the format to "knockout"');
  }
  const pairs = lengthOf(format, choices, sprt !== null);
  return {
    kind,
    variant: choices.variant ?? "international",
    pairs,
    tieBreakPairs: 0,
    randomPlies: undefined,
    ...own,
    byePoints: format.scoresByes && 2 * gamesPerPair(own) * pairs,
    tieBreaks: choices.tieBreaks,
    sprt,
    limit: limitFrom(choices) ?? { nodes: DEFAULTS.nodes },
    timeMarginMs: millisecondsIn(choices.timeMargin ?? DEFAULTS.timeMargin),
    hangMs: millisecondsIn(choices.hangTimeout ?? DEFAULTS.hangTimeout),
    interruptsHangs: true,
    adjudication: {
      resign: choices.resign ?? null,
      draw: choices.draw ?? null,
      maxMoves: choices.maxMoves ?? DEFAULTS.maxMoves,
      tablebase: choices.tablebase,
      skipForced: true,
      drawClaims: true,
      repetitionByVariant: true,
    },
    seed: choices.seed ?? randomInt(1_000_000_000),
    ...sessionFrom({ ...choices, maxFaultRate: choices.maxFaultRate ?? format.maxFaultRate }),
    version: packageVersion(),
  };
}

/** The choices that give another run the same conditions of play. */
export function choicesOf(settings: PlaySettings): RunChoices {
  const { variant, limit, adjudication, concurrency, pin, maxFaultRate } = settings;
  const inSeconds = (ms: number | undefined): number | undefined =>
    ms === undefined ? undefined : ms / 1000;
  return {
    variant,
    depth: limit.depth,
    nodes: limit.nodes,
    movetime: inSeconds(limit.moveMs),
    tc: limit.timeControl,
    timeMargin: inSeconds(settings.timeMarginMs),
    hangTimeout: inSeconds(settings.hangMs),
    startupTimeout: inSeconds(settings.startupMs),
    resign: adjudication.resign,
    draw: adjudication.draw,
    maxMoves: adjudication.maxMoves,
    tablebase: adjudication.tablebase,
    concurrency: settings.concurrencyGiven === true ? concurrency : undefined,
    pin,
    maxFaultRate,
  };
}
