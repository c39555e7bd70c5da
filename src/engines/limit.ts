// How long an engine may search.

import * as z from "zod";
import { LIMITS } from "../input/limits.js";
import { expected, seconds, wholeNumber } from "../input/values.js";
import { InputError } from "../system/errors.js";

export interface TimeControl {
  /** The moves in a period, after which `baseMs` is added again. Absent if there is one period. */
  readonly moves?: number;
  readonly baseMs: number;
  /** Added after each move. */
  readonly incrementMs: number;
}

/** A search ends at whichever of its limits comes first. */
export interface Limit {
  readonly depth?: number;
  readonly nodes?: number;
  readonly moveMs?: number;
  readonly timeControl?: TimeControl;
}

/** Whole microseconds, so that 0.1 s is exactly 100 ms. */
export function millisecondsIn(time: number): number {
  return Math.round(time * 1e6) / 1000;
}

const TIME_CONTROL =
  /^(?:([1-9]\d{0,3})\/)?(\d{1,7}(?:\.\d*)?|\.\d+)(?:\+(\d{1,7}(?:\.\d*)?|\.\d+))?$/;

function parseTimeControl(text: string): TimeControl | undefined {
  const [, moves, base, increment = "0"] = TIME_CONTROL.exec(text.trim()) ?? [];
  const baseMs = millisecondsIn(Number(base));
  if (!(baseMs >= 1)) return undefined;
  const incrementMs = millisecondsIn(Number(increment));
  return moves === undefined
    ? { baseMs, incrementMs }
    : { moves: Number(moves), baseMs, incrementMs };
}

function secondsText(ms: number): string {
  return String(Math.round(ms * 1000) / 1e6);
}

export function makeTimeControl({ moves, baseMs, incrementMs }: TimeControl): string {
  const period = moves === undefined ? "" : `${moves}/`;
  return `${period}${secondsText(baseMs)}${incrementMs > 0 ? `+${secondsText(incrementMs)}` : ""}`;
}

const timeControl = z.unknown().transform((input, context) => {
  const written = typeof input === "string" || typeof input === "number";
  const parsed = written ? parseTimeControl(String(input)) : undefined;
  if (parsed !== undefined) return parsed;
  const form = "[MOVES/]SECONDS[+INCREMENT] with some time to start on, such as 10+0.1 or 40/60";
  context.addIssue({ code: "custom", message: expected(form).error({ input }) });
  return z.NEVER;
});

/**
 * The settings that give a limit, alike on a run and on an engine. They stay out of the published
 * types, which would otherwise need zod.
 * @internal
 */
export const LIMIT_SETTINGS = {
  depth: wholeNumber(1, LIMITS.depth).optional(),
  nodes: wholeNumber(1, 1e15).optional(),
  movetime: seconds(0.001).optional(),
  tc: timeControl.optional(),
};

/** @internal */
export type LimitSettings = z.output<z.ZodObject<typeof LIMIT_SETTINGS>>;

/**
 * `undefined` if the settings give no limit.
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

/** The settings that give `limit`, as a user would write them. */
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

/** For example `depth=8,tc=10+0.1`. */
export function makeLimit(limit: Limit): string {
  return Object.entries(settingsOf(limit))
    .map((setting) => setting.join("="))
    .join(",");
}

export function isTimed(limit: Limit): boolean {
  return limit.moveMs !== undefined || limit.timeControl !== undefined;
}

/** The same limit on a machine that needs `factor` times as long. */
export function stretched(limit: Limit, factor: number): Limit {
  const { moveMs, timeControl: clock } = limit;
  const times = (ms: number): number => Math.round(ms * factor * 1000) / 1000;
  return {
    ...limit,
    ...(moveMs !== undefined && { moveMs: times(moveMs) }),
    ...(clock && {
      timeControl: { ...clock, baseMs: times(clock.baseMs), incrementMs: times(clock.incrementMs) },
    }),
  };
}
