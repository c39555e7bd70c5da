// Whether something that is said is good news or bad. A terminal shows that in colour.

import { trustedInterval } from "../../stats/elo.js";
import type { SprtState } from "../../stats/sprt.js";
import type { PairingReport } from "../report.js";

export type Tone = "plain" | "good" | "caution" | "bad";

export interface TonedText {
  readonly text: string;
  readonly tone: Tone;
}

export const VERDICT_TONES: Readonly<Record<SprtState["verdict"], Tone>> = {
  H1: "good",
  H0: "bad",
  inconclusive: "caution",
};

/** For the first engine. A result that rests on forfeits is neither good nor bad. */
export function resultTone(pairing: PairingReport): Tone {
  const interval = trustedInterval(pairing);
  if (pairing.dependsOnForfeits || interval === undefined) return "caution";
  if (pairing.sprt !== null) return VERDICT_TONES[pairing.sprt.verdict];
  if (interval.low > 0) return "good";
  return interval.high < 0 ? "bad" : "caution";
}
