// Schemas for options that only library callers can give, and that several functions share.

import * as z from "zod";
import { expected, fileName, listOf, text } from "../input/values.js";
import { chosenRuns } from "../store/finding/chosen-runs.js";
import { allRuns, type Run } from "../store/runs.js";
import { DEFAULT_DATABASE, type Store } from "../store/store.js";
import { InputError } from "../system/errors.js";

function orAbsent<T>(schema: z.ZodType<T>): z.ZodOptional<z.ZodType<T | undefined>> {
  return schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional();
}

export const SIGNAL = orAbsent(
  z.custom<AbortSignal>(
    (value) => typeof value === "object" && value !== null && "aborted" in value,
    expected("an AbortSignal"),
  ),
);

export function callback<T>(): z.ZodOptional<z.ZodType<((value: T) => void) | undefined>> {
  return orAbsent(
    z.custom<(value: T) => void>((value) => typeof value === "function", expected("a function")),
  );
}

export const DATABASE = fileName.default(DEFAULT_DATABASE);

/** An empty list of runs is an error, because using the default runs would surprise the caller. */
export const RUNS = listOf(text)
  .refine((runs) => runs.length > 0, "name at least one run, or leave this out")
  .optional();

/** Checks the options `runs` and `allRuns`, and returns a function that finds the chosen runs. */
export function runFinder(runs?: readonly string[], everyRun = false): (store: Store) => Run[] {
  if (everyRun && runs !== undefined) throw new InputError("give either runs or allRuns");
  return (store) => (everyRun ? allRuns(store) : chosenRuns(store, runs ?? []));
}
