import type { Outcome } from "../../results/outcome.js";
import type { Report } from "../../results/report.js";
import { InputError } from "../../system/errors.js";
import { EXIT, type Call, type Flags } from "../command.js";

export const VERDICT_FLAG: Flags = {
  exitVerdict: {
    about:
      "exit with 0 if the SPRT passes, 3 if it fails or is screened out, 4 if it is inconclusive or the moves were identical, 5 if forfeits or unequal limits decided it",
  },
};

/** Throws if `--exit-verdict` was given for work that has no SPRT. */
export function checkExitVerdict({ flags }: Call, hasSprt: boolean): void {
  if (flags["exitVerdict"] === true && !hasSprt)
    throw new InputError("--exit-verdict needs a run with --sprt");
}

const STATUSES: Readonly<Record<Outcome, number>> = {
  passed: EXIT.done,
  failed: EXIT.rejected,
  "screened-out": EXIT.rejected,
  inconclusive: EXIT.inconclusive,
  identical: EXIT.inconclusive,
  forfeits: EXIT.unfair,
  "unequal-limits": EXIT.unfair,
};

export function verdictStatus({ outcome }: Pick<Report, "outcome">): number {
  return outcome === null ? EXIT.done : STATUSES[outcome];
}
