// Scores, Elo and SPRT figures in words and numbers, as reports, progress and `stats` show them.

import type { Bound, Counts } from "../../stats/counts.js";
import { isClamped } from "../../stats/elo-scale.js";
import { sweepIn, trustedInterval, type EloFields } from "../../stats/elo.js";
import type { Sprt, SprtState } from "../../stats/sprt.js";
import type { Score } from "../../store/tallies.js";
import { fixed, percent, signed, whole } from "./numbers.js";

export function scorePercent({ wins, draws, losses }: Score): string {
  return percent(wins + draws / 2, wins + draws + losses);
}

export function shortScore({ wins, draws, losses }: Score): string {
  return `+${whole(wins)} =${whole(draws)} -${whole(losses)}`;
}

export function longScore(score: Score): string {
  const { wins, draws, losses } = score;
  return `${whole(wins)} won, ${whole(draws)} drawn, ${whole(losses)} lost (${scorePercent(score)})`;
}

export const BOUNDS = { atLeast: "at least", atMost: "at most" };

function boundText(bound: Bound, elo: number): string {
  return `${BOUNDS[bound]} ${isClamped(elo) ? signed(Math.trunc(elo), 0) : signed(elo)}`;
}

/** A perfect score has no finite Elo, and the end of the scale is no measurement: both leave a bound. */
export function eloText(estimate: EloFields & Counts): string {
  const { elo } = estimate;
  const interval = trustedInterval(estimate);
  if (elo === null || interval === undefined) return "no data";
  const { low, high } = interval;
  const sweep = sweepIn(estimate);
  if (sweep?.bound === "atLeast") return boundText("atLeast", Math.min(low, sweep.elo));
  if (sweep?.bound === "atMost") return boundText("atMost", Math.max(high, sweep.elo));

  if (!isClamped(low) && !isClamped(high))
    return `${signed(elo)} (${signed(low)} to ${signed(high)})`;
  const bound = elo > 0 ? boundText("atLeast", low) : boundText("atMost", high);
  return isClamped(elo) ? bound : `${signed(elo)} (${bound})`;
}

export function eloRows(estimate: EloFields & Counts): string[][] {
  const { nElo, los, reliable } = estimate;
  if (nElo === null || los === null) return [["Elo", eloText(estimate)]];
  if (reliable === true) {
    // No number of games makes it certain, although the arithmetic rounds to 0 or 1.
    const chance = percent(Math.min(Math.max(los, Number.EPSILON), 1 - Number.EPSILON), 1);
    return [["Elo", `${eloText(estimate)}, normalized ${signed(nElo)}, LOS ${chance}`]];
  }
  const kind = sweepIn(estimate) === undefined ? "a likelihood interval" : "a 95% bound";
  return [
    ["Elo", `${eloText(estimate)}, ${kind}`],
    ["", "too few results differ: the usual interval, normalized Elo and LOS are unreliable"],
  ];
}

export function llrText({ llr, lower, upper }: SprtState): string {
  return `${fixed(llr, 2)} (${fixed(lower, 2)}, ${fixed(upper, 2)})`;
}

export function sprtRow(test: Sprt & SprtState, byForfeits = false): string[] {
  const outcome =
    test.verdict === "inconclusive"
      ? "inconclusive"
      : `${test.verdict} ${byForfeits ? "only through forfeits" : "accepted"}`;
  return ["SPRT", `[${test.elo0}, ${test.elo1}] ${test.model}, LLR ${llrText(test)}: ${outcome}`];
}
