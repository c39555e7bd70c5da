// Scores, Elo and SPRT figures in words and numbers, as reports, progress and `stats` show them.

import type { Bound } from "../../stats/counts.js";
import { isClamped } from "../../stats/elo-scale.js";
import { trustedInterval, type EloFields } from "../../stats/elo.js";
import type { Sprt, SprtState } from "../../stats/sprt.js";
import type { Score } from "../../store/tallies.js";
import type { Outcome } from "../outcome.js";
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
export function eloText(estimate: EloFields): string {
  const { elo } = estimate;
  const interval = trustedInterval(estimate);
  if (interval === undefined) return "no data";
  const { low, high } = interval;
  const bound = low + high > 0 ? boundText("atLeast", low) : boundText("atMost", high);
  if (elo === null) return bound;
  const open = isClamped(low) || isClamped(high);
  return `${signed(elo)} (${open ? bound : `${signed(low)} to ${signed(high)}`})`;
}

export function eloRows(estimate: EloFields): string[][] {
  const { elo, nElo, los, reliable } = estimate;
  if (reliable === null) return [["Elo", eloText(estimate)]];
  if (reliable && nElo !== null && los !== null) {
    // No number of games makes it certain, although the arithmetic rounds to 0 or 1.
    const chance = percent(Math.min(Math.max(los, Number.EPSILON), 1 - Number.EPSILON), 1);
    return [["Elo", `${eloText(estimate)}, normalized ${signed(nElo)}, LOS ${chance}`]];
  }
  const kind = elo === null ? "a 95% bound" : "a likelihood interval";
  return [
    ["Elo", `${eloText(estimate)}, ${kind}`],
    ["", "too few results differ: the usual interval, normalized Elo and LOS are unreliable"],
  ];
}

export function llrText({ llr, lower, upper }: SprtState): string {
  return `${fixed(llr, 2)} (${fixed(lower, 2)}, ${fixed(upper, 2)})`;
}

const UNFAIR_VERDICTS: Partial<Record<Outcome, string>> = {
  forfeits: "only through forfeits",
  "unequal-limits": "under unequal limits",
};

export function sprtRow(test: Sprt & SprtState, outcome: Outcome | null = null): string[] {
  const ending =
    test.verdict === "inconclusive"
      ? "inconclusive"
      : `${test.verdict} ${(outcome && UNFAIR_VERDICTS[outcome]) ?? "accepted"}`;
  return ["SPRT", `[${test.elo0}, ${test.elo1}] ${test.model}, LLR ${llrText(test)}: ${ending}`];
}
