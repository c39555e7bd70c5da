import * as z from "zod";
import { LIMITS } from "../input/limits.js";
import { runSetting } from "../input/run-setting.js";
import { expected, seconds, wholeNumber } from "../input/values.js";
import { InputError, quoted } from "../system/errors.js";

export interface TimeControl {
  /** The number of moves in this period. Absent if the period lasts until the game ends. */
  readonly moves?: number;
  readonly baseMs: number;
  /** The time that is added after each move. */
  readonly incrementMs: number;
  /** The next period, whose time is added to the time left. If absent, this period repeats. */
  readonly next?: TimeControl;
}

/** A search ends when it reaches any of these limits. */
export interface Limit {
  readonly depth?: number;
  readonly nodes?: number;
  readonly moveMs?: number;
  readonly timeControl?: TimeControl;
}

/** Converts seconds to milliseconds, rounded to microseconds so that 0.1 s is exactly 100 ms. */
export function millisecondsIn(time: number): number {
  return Math.round(time * 1e6) / 1000;
}

const TIME_CONTROL =
  /^(?:([1-9]\d{0,3})\/)?(\d{1,7}(?:\.\d*)?|\.\d+)(?:\+(\d{1,7}(?:\.\d*)?|\.\d+))?$/;

function parsePeriod(text: string): TimeControl | undefined {
  const [, moves, base, increment = "0"] = TIME_CONTROL.exec(text.trim()) ?? [];
  const baseMs = millisecondsIn(Number(base));
  if (!(baseMs >= 1)) return undefined;
  const incrementMs = millisecondsIn(Number(increment));
  return moves === undefined
    ? { baseMs, incrementMs }
    : { moves: Number(moves), baseMs, incrementMs };
}

/** Parses a clock's periods. Every period except the last must have a number of moves. */
function parseTimeControl([text = "", ...later]: readonly string[]): TimeControl | undefined {
  const period = parsePeriod(text);
  if (later.length === 0) return period;
  const next = parseTimeControl(later);
  return period?.moves === undefined || next === undefined ? undefined : { ...period, next };
}

function secondsText(ms: number): string {
  return String(Math.round(ms * 1000) / 1e6);
}

/**
 * Matches a clock such as `40/1:30+1`, which is ambiguous. cutechess and fastchess read `1:30` as
 * minutes and seconds, but in damarena a colon starts a new period.
 */
const MINUTES_AND_SECONDS =
  /^\s*([1-9]\d{0,3}\/)?(\d{1,3})\s*:\s*([0-5]?\d(?:\.\d*)?)(\+[\d.]+)?\s*$/;
const MAX_PLAUSIBLE_MINUTES = 180;

/** If `text` could plausibly mean minutes and seconds, returns that clock written in seconds. */
function minutesInSeconds(text: string): string | undefined {
  const [, moves = "", minutes, rest = "", increment = ""] = MINUTES_AND_SECONDS.exec(text) ?? [];
  // Seconds normally have two digits, so `2/10:5` is taken to mean two periods. But `40/1:5`
  // probably means minutes and seconds, because 40 moves in one second is implausible.
  const plausible = /^(0|\d\d)/.test(rest) || Number(minutes) < Number.parseInt(moves, 10) / 2;
  if (!plausible || Number(minutes) > MAX_PLAUSIBLE_MINUTES) return undefined;
  return `${moves}${secondsText(1000 * (60 * Number(minutes) + Number(rest)))}${increment}`;
}

/** Adds `+0` before a colon between periods if the clock could be read as minutes and seconds. */
export function asPeriods(text: string): string {
  return minutesInSeconds(text) === undefined ? text : text.replace(/\s*:/, "+0:");
}

/** Formats a clock as PDN does, where a colon always starts a new period. */
export function makePeriods({ moves, baseMs, incrementMs, next }: TimeControl): string {
  const count = moves === undefined ? "" : `${moves}/`;
  const period = `${count}${secondsText(baseMs)}${incrementMs > 0 ? `+${secondsText(incrementMs)}` : ""}`;
  return next === undefined ? period : `${period}:${makePeriods(next)}`;
}

export function makeTimeControl(clock: TimeControl): string {
  return asPeriods(makePeriods(clock));
}

const timeControl = z.unknown().transform((input, context) => {
  const written = typeof input === "string" || typeof input === "number";
  const periods = written ? String(input).split(":") : [];
  const fits = periods.length <= LIMITS.clockPeriods;
  const parsed = fits ? parseTimeControl(periods) : undefined;
  const inSeconds = periods.length === 2 ? minutesInSeconds(String(input)) : undefined;
  if (inSeconds !== undefined) {
    const other =
      parsed === undefined ? "" : `, or ${makeTimeControl(parsed)} for two periods in seconds`;
    const message = `in ${quoted(String(input))} the colon could mean minutes and seconds; write ${inSeconds} for that${other}`;
    context.addIssue({ code: "custom", message });
    return z.NEVER;
  }
  if (parsed !== undefined) return parsed;
  const form =
    periods.length > 1
      ? "MOVES/SECONDS[+INCREMENT] before each colon, as in 75/1200:60+1"
      : "[MOVES/]SECONDS[+INCREMENT] with some time to start on, such as 10+0.1 or 40/60";
  const message = fits
    ? expected(form).error({ input })
    : `a clock is limited to ${LIMITS.clockPeriods} periods`;
  context.addIssue({ code: "custom", message });
  return z.NEVER;
});

const AS_LIMIT = {
  scope: "game",
  inLab: true,
  noEffect: "when every engine has a limit of its own",
} as const;

/**
 * The settings for a search limit, shared by runs and engines. They are hidden from the published
 * types, which would otherwise depend on zod. @internal
 */
export const LIMIT_SETTINGS = {
  depth: runSetting(wholeNumber(1, LIMITS.depth), {
    value: "N",
    about: "the search depth for each move, in plies",
    storedAs: "limit.depth",
    ...AS_LIMIT,
  }),
  nodes: runSetting(wholeNumber(1, 1e15), {
    value: "N",
    about: "the number of nodes to search for each move",
    storedAs: "limit.nodes",
    ...AS_LIMIT,
  }),
  movetime: runSetting(seconds(0.001), {
    value: "SECONDS",
    about: "the time to search for each move",
    storedAs: "limit.moveMs",
    ...AS_LIMIT,
  }),
  /** `[MOVES/]SECONDS[+INCREMENT]`, or several such periods separated by colons. */
  tc: runSetting(timeControl, {
    value: "[MOVES/]SECONDS[+INC]",
    about: "play on a clock, such as 10+0.1; colons separate several periods, as in 75/1200:60+1",
    example: "10+0.1",
    storedAs: "limit.timeControl",
    ...AS_LIMIT,
  }),
};

/**
 * The limits of a single search, which has no clock.
 * @internal
 */
export const SEARCH_LIMITS = {
  nodes: LIMIT_SETTINGS.nodes,
  depth: LIMIT_SETTINGS.depth,
  movetime: LIMIT_SETTINGS.movetime,
};

/** @internal */
export type LimitSettings = z.output<z.ZodObject<typeof LIMIT_SETTINGS>>;

/**
 * Converts the settings to a limit. Returns `undefined` if none of them is given.
 * @internal
 */
export function limitFrom({ depth, nodes, movetime, tc }: LimitSettings): Limit | undefined {
  if (movetime !== undefined && tc !== undefined) {
    throw new InputError("give either tc or movetime, not both");
  }
  const limit: Limit = {
    ...(depth !== undefined && { depth }),
    ...(nodes !== undefined && { nodes }),
    ...(movetime !== undefined && { moveMs: millisecondsIn(movetime) }),
    ...(tc !== undefined && { timeControl: tc }),
  };
  return Object.keys(limit).length > 0 ? limit : undefined;
}

export function settingsOf({
  depth,
  nodes,
  moveMs,
  timeControl: tc,
}: Limit): Record<string, string | number> {
  return {
    ...(depth !== undefined && { depth }),
    ...(nodes !== undefined && { nodes }),
    ...(moveMs !== undefined && { movetime: Number(secondsText(moveMs)) }),
    ...(tc !== undefined && { tc: makeTimeControl(tc) }),
  };
}

/** Formats a limit, for example as `depth=8,tc=10+0.1`. */
export function makeLimit(limit: Limit): string {
  return Object.entries(settingsOf(limit))
    .map((setting) => setting.join("="))
    .join(",");
}

export function isTimed(limit: Limit): boolean {
  return limit.moveMs !== undefined || limit.timeControl !== undefined;
}

/** Scales the times in a limit by `factor`, for a slower or faster machine. */
export function stretched(limit: Limit, factor: number): Limit {
  const { moveMs, timeControl: clock } = limit;
  const times = (ms: number): number => Math.round(ms * factor * 1000) / 1000;
  const longer = (period: TimeControl): TimeControl => ({
    ...period,
    baseMs: times(period.baseMs),
    incrementMs: times(period.incrementMs),
    ...(period.next && { next: longer(period.next) }),
  });
  return {
    ...limit,
    ...(moveMs !== undefined && { moveMs: times(moveMs) }),
    ...(clock && { timeControl: longer(clock) }),
  };
}
