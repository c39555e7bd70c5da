import * as z from "zod";
import { setting, withHelp, type ValuesOf } from "../../input/setting.js";
import { expected, text, wholeNumber } from "../../input/values.js";
import { TEST_OUTCOMES } from "../../results/outcome.js";
import { eloRows, sprtRow } from "../../results/wording/figures.js";
import { OUTCOME_WORDS } from "../../results/wording/verdict.js";
import type { Counts } from "../../stats/counts.js";
import { eloFields } from "../../stats/elo.js";
import { SPRT_SETTINGS, sprtFrom } from "../../stats/sprt-settings.js";
import { evaluateSprt } from "../../stats/sprt.js";
import { InputError } from "../../system/errors.js";
import type { Command } from "../command.js";
import { readFlags } from "../flags.js";
import { columns, endingIn } from "../text/table.js";

const count = wholeNumber(0, 1e12);
const cells = (value: string): string[] => value.replace(/^\[(.*)\]$/, "$1").split(",");

function listOfCounts<T>(length: number, form: string, tuple: z.ZodType<T>): z.ZodType<T> {
  return text
    .refine((value) => cells(value).length === length, expected(form))
    .transform((value): unknown => cells(value))
    .pipe(tuple);
}

const PENTANOMIAL = listOfCounts(
  5,
  "five counts, such as 0,12,240,19,1",
  z.tuple([count, count, count, count, count]),
);
const RESULTS = listOfCounts(3, "three counts, such as 30,450,20", z.tuple([count, count, count]));

const COUNTS = {
  penta: setting(PENTANOMIAL, {
    value: "A,B,C,D,E",
    about: "the numbers of pairs that scored 0, 1/2, 1, 3/2 and 2 points",
  }),
  wdl: setting(RESULTS, {
    value: "W,D,L",
    about: "games won, drawn and lost, if they were not played in pairs",
  }),
};

const TEST = {
  ...SPRT_SETTINGS,
  sprt: withHelp(SPRT_SETTINGS.sprt, "the bounds of an SPRT to evaluate on these counts"),
};

function countsFrom({ penta, wdl }: ValuesOf<typeof COUNTS>): Counts {
  if (penta !== undefined && wdl === undefined) return { pentanomial: penta };
  if (wdl !== undefined && penta === undefined)
    return { wins: wdl[0], draws: wdl[1], losses: wdl[2] };
  throw new InputError("give the counts with either --penta or --wdl");
}

export const command: Command = {
  operands: "",
  flags: { Counts: COUNTS, Test: TEST },
  examples: [
    ["stats --penta 5,162,1043,195,4 --sprt 0,5", "Elo and LLR of 1,409 pairs"],
    ["stats --wdl 73,2572,47", "Elo of single games"],
  ],
  run: (call) => {
    const settings = readFlags({ ...COUNTS, ...SPRT_SETTINGS }, call);
    const counts = countsFrom(settings);
    const sprt = sprtFrom(settings);
    const estimate = eloFields(counts, sprt);
    const test = sprt === null ? null : { ...sprt, ...evaluateSprt(counts, sprt) };
    const { llr = null, lower = null, upper = null, verdict = null } = test ?? {};
    return {
      data: { ...estimate, llr, lower, upper, verdict },
      text: columns(
        [
          ...eloRows(estimate),
          ...(test === null
            ? []
            : [endingIn(sprtRow(test), OUTCOME_WORDS[TEST_OUTCOMES[test.verdict]].tone)]),
        ],
        "l",
      ).join("\n"),
    };
  },
};
