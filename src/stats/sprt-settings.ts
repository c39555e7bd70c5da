// An SPRT as users write it, in flags, settings files and library calls.

import * as z from "zod";
import { expected, numberWhere, oneOf, table } from "../input/values.js";
import { InputError } from "../system/errors.js";
import { defineSprt, MODELS, type Sprt } from "./sprt.js";

const bound = numberWhere("a number of Elo", Number.isFinite);
const chance = numberWhere("a chance between 0 and 1", (value) => value > 0 && value < 1);

const DETAILS = {
  model: oneOf("model", MODELS).optional(),
  alpha: chance.optional(),
  beta: chance.optional(),
};

/** Converts `0,5` or `[0, 5]` to `{ elo0, elo1 }`. An object is returned unchanged. */
function asTable(input: unknown, context: z.RefinementCtx): unknown {
  const listed = typeof input === "string" ? input.replace(/^\[(.*)\]$/, "$1").split(",") : input;
  if (!Array.isArray(listed) && typeof listed === "object") return listed;
  if (Array.isArray(listed) && listed.length === 2) return { elo0: listed[0], elo1: listed[1] };
  context.addIssue({
    code: "custom",
    message: expected("two bounds, such as 0,5").error({ input }),
  });
  return z.NEVER;
}

export const SPRT_SETTINGS = {
  sprt: z.preprocess(asTable, table({ elo0: bound, elo1: bound, ...DETAILS })).optional(),
  ...DETAILS,
};

export function sprtFrom(settings: z.output<z.ZodObject<typeof SPRT_SETTINGS>>): Sprt | null {
  const { sprt, model = sprt?.model, alpha = sprt?.alpha, beta = sprt?.beta } = settings;
  if (sprt !== undefined) return defineSprt({ ...sprt, model, alpha, beta });
  if ((model ?? alpha ?? beta) === undefined) return null;
  throw new InputError(
    "model, alpha and beta belong to an SPRT; give its bounds too, as in --sprt 0,5",
  );
}
