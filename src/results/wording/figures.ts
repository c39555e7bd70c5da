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

/**
 * Formats the Elo and its confidence interval. For a perfect score, or an Elo at the end of the
 * supported range, only a bound is given.
 */
export function eloParts(estimate: EloFields): { elo: string; intervalText: string } {
  const { elo } = estimate;
  const interval = trustedInterval(estimate);
  if (interval === undefined) return { elo: "no data", intervalText: "" };
  const { low, high } = interval;
  const bound = low + high > 0 ? boundText("atLeast", low) : boundText("atMost", high);
  if (elo === null) return { elo: bound, intervalText: "" };
  const open = isClamped(low) || isClamped(high);
  return { elo: signed(elo), intervalText: open ? bound : `${signed(low)} to ${signed(high)}` };
}

export function eloText(estimate: EloFields): string {
  const { elo, intervalText } = eloParts(estimate);
  return intervalText === "" ? elo : `${elo} (${intervalText})`;
}

/** What is shown after the Elo: the normalized Elo and LOS, or why they are missing. */
export function eloNotes({ elo, nElo, los, reliable }: EloFields): string[] {
  if (reliable === null) return [];
  if (reliable && nElo !== null && los !== null) {
    // Never show 0% or 100%. The arithmetic can round to those, but no number of games gives certainty.
    const chance = percent(Math.min(Math.max(los, Number.EPSILON), 1 - Number.EPSILON), 1);
    return [`normalized ${signed(nElo)}, LOS ${chance}`];
  }
  return [
    elo === null ? "a 95% bound" : "a cautious 95% interval",
    "more pairs are needed for the usual interval, normalized Elo and LOS",
  ];
}

export function eloRows(estimate: EloFields): string[][] {
  const [first, ...more] = eloNotes(estimate);
  const text = first === undefined ? eloText(estimate) : `${eloText(estimate)}, ${first}`;
  return [["Elo", text], ...more.map((note) => ["", note])];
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
