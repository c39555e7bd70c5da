// Chooses the colour of a result. This needs the statistics code, so it is not in `verdict.ts`,
// which the browser loads.

import { trustedInterval } from "../../stats/elo.js";
import { pairingOutcome } from "../outcome.js";
import type { PairingReport } from "../report.js";
import type { Tone } from "./tone.js";
import { OUTCOME_WORDS } from "./verdict.js";

/** Whether the result is good or bad for the first engine. A result decided by forfeits is neither. */
export function resultTone(pairing: PairingReport): Tone {
  const outcome = pairingOutcome(pairing);
  if (outcome !== null) return OUTCOME_WORDS[outcome].tone;
  const interval = trustedInterval(pairing);
  if (interval === undefined) return "caution";
  if (interval.low > 0) return "good";
  return interval.high < 0 ? "bad" : "caution";
}
