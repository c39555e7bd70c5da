// Schemas for single values. The same schema reads text from a command-line flag, and typed values
// from a file or a library call. So all three sources give the same error messages.

import * as z from "zod";
import { InputError, quoted } from "../system/errors.js";
import { NOT_A_FILE, STANDARD_STREAM } from "../system/standard-stream.js";
import { unknownName } from "./suggestions.js";

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

function shown(value: unknown): string {
  if (typeof value === "string") return quoted(value);
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  if (value === undefined || value === null) return "nothing";
  return Array.isArray(value) ? "a list" : "a table";
}

export function expected(what: string): { error: (issue: { input?: unknown }) => string } {
  return { error: ({ input }) => `expected ${what}, not ${shown(input)}` };
}

function numberFrom(value: unknown): unknown {
  return typeof value === "string" && DECIMAL.test(value.trim()) ? Number(value) : value;
}

export function numberWhere(what: string, test: (value: number) => boolean): z.ZodType<number> {
  return z.preprocess(numberFrom, z.number(expected(what)).refine(test, expected(what)));
}

export function wholeNumber(min: number, max: number): z.ZodType<number> {
  return numberWhere(
    `a whole number from ${min} to ${max}`,
    (value) => Number.isInteger(value) && value >= min && value <= max,
  );
}

export function realNumber(min: number, max: number, unit = "a number"): z.ZodType<number> {
  return numberWhere(`${unit} from ${min} to ${max}`, (value) => value >= min && value <= max);
}

const YEAR_SECONDS = 365 * 24 * 3600;

export function seconds(min: number): z.ZodType<number> {
  return realNumber(min, YEAR_SECONDS, "seconds");
}

export const truth: z.ZodType<boolean> = z.preprocess(
  (value) =>
    typeof value === "string" && /^(true|false)$/i.test(value) ? value.length === 4 : value,
  z.boolean(expected("true or false")),
);

export const anyText: z.ZodType<string> = z.preprocess(
  (value) => (typeof value === "number" ? String(value) : value),
  z
    .string(expected("text"))
    .refine((value) => !value.includes("\0"), expected("text without a NUL")),
);

export const text: z.ZodType<string> = anyText.refine(
  (value) => value.trim() !== "",
  expected("some text"),
);

export const fileName: z.ZodType<string> = text.refine(
  (value) => value !== STANDARD_STREAM,
  NOT_A_FILE,
);

export function listOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.array(item, expected("a list"));
}

/** A schema that accepts an array, or a string of comma-separated items. */
export function commaList<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  const split = (value: unknown): unknown =>
    typeof value === "string" ? value.split(",").map((part) => part.trim()) : value;
  return z.preprocess(split, listOf(item));
}

/** A schema for a comma-separated list of the given names, without duplicates. */
export function someOf<const T extends string>(
  kind: string,
  names: readonly T[],
): z.ZodType<readonly T[]> {
  return commaList(oneOf(kind, names)).superRefine((chosen, context) => {
    const twice = chosen.find((name, place) => chosen.indexOf(name) < place);
    if (twice !== undefined)
      context.addIssue({ code: "custom", message: `${quoted(twice)} is given twice` });
  });
}

export function oneOf<const T extends string>(kind: string, names: readonly T[]): z.ZodType<T> {
  return z.enum(names, {
    error: ({ input }) =>
      typeof input === "string" || typeof input === "number"
        ? unknownName(kind, String(input), names)
        : expected("a name").error({ input }),
  });
}

/** The schema of a table of settings. An unknown key is an error, so that typos are noticed. */
export function table<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? unknownName("setting", issue.keys[0] ?? "", Object.keys(shape))
        : expected("a table of settings").error(issue),
  });
}

/** Splits `key=value,key=value`, as engines and adjudication rules are given on a command line. */
export function parseAssignments(list: string): Record<string, string> {
  const assignments = new Map<string, string>();
  for (const part of list.split(",").filter((piece) => piece.trim() !== "")) {
    const [, spaced, value] = /^([^=]+)=(.*)$/s.exec(part.trim()) ?? [];
    const key = spaced?.trimEnd();
    if (key === undefined || value === undefined) {
      throw new InputError(`expected key=value, not ${quoted(part)}`);
    }
    if (assignments.has(key)) throw new InputError(`${quoted(key)} is given twice`);
    assignments.set(key, value.trim());
  }
  return Object.fromEntries(assignments);
}

/** Parses `input` with `schema`. The error message names the invalid key, if there is one. */
export function read<T>(
  schema: z.ZodType<T>,
  input: unknown,
  nameOf = (key: string): string => key,
): T {
  const result = schema.safeParse(input);
  if (result.success) return result.data;

  // Report an unknown key first, because a misspelt key also causes an error about a missing one.
  const { issues } = result.error;
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  const path = issue?.path ?? [];
  // The message for an unknown name already quotes the name, so do not add its index in the list.
  const place =
    issue?.code === "invalid_value" && typeof path.at(-1) === "number" ? path.slice(0, -1) : path;
  const keys = place.map((key, depth) => (depth === 0 ? nameOf(String(key)) : key));
  throw new InputError([...keys, issue?.message].join(": "));
}
