import * as z from "zod";
import { TERMINATIONS } from "../game/ending.js";
import { expected, oneOf, text, truth } from "../input/values.js";

/** PDN's dots are as good as dashes. */
const day = text
  .transform((value) => value.replaceAll(".", "-"))
  .pipe(z.iso.date(expected("a day such as 2031-03-07")));

export const RESULTS = ["2-0", "1-1", "0-2", "*"] as const;

/** How users choose among stored games, by flags or on the web. */
export const FILTER_SETTINGS = {
  engine: text.optional(),
  result: oneOf("result", RESULTS).optional(),
  termination: text
    .transform((value): unknown => value.replaceAll("-", " "))
    .pipe(oneOf("termination", TERMINATIONS))
    .optional(),
  forfeits: truth.optional(),
  since: day.optional(),
  until: day.optional(),
};
