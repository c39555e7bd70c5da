import * as z from "zod";
import { exampleOf, runSetting } from "../input/run-setting.js";
import { expected, numberWhere, oneOf, table } from "../input/values.js";
import { InputError } from "../system/errors.js";
import { defineSprt, MODELS, type Sprt, type SprtOptions } from "./sprt.js";

const bound = numberWhere("a number of Elo", Number.isFinite);
const chance = numberWhere("a chance between 0 and 1", (value) => value > 0 && value < 1);

/** `model`, `alpha` and `beta` are stored inside a run's `sprt` field, not as separate fields. */
const DETAIL = { scope: "run", storedAs: null, inLab: true } as const;

const DETAILS = {
  model: runSetting(oneOf("model", MODELS), {
    value: "NAME",
    about: "the kind of Elo in the SPRT's bounds: normalized (the default) or logistic",
    ...DETAIL,
  }),
  alpha: runSetting(chance, {
    value: "CHANCE",
    about: "the probability that the SPRT accepts H1 when H0 is true; 0.05 by default",
    ...DETAIL,
  }),
  beta: runSetting(chance, {
    value: "CHANCE",
    about: "the probability that the SPRT accepts H0 when H1 is true; 0.05 by default",
    ...DETAIL,
  }),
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
  sprt: runSetting(z.preprocess(asTable, table({ elo0: bound, elo1: bound, ...DETAILS })), {
    value: "ELO0,ELO1",
    about: "play until an SPRT decides whether the first engine leads by ELO0 (H0) or by ELO1 (H1)",
    example: exampleOf<SprtOptions>({ elo0: 0, elo1: 5 }),
    scope: "run",
    storedAs: "sprt",
    inLab: true,
  }),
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
