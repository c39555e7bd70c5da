// Scores, Elo and SPRT figures in words and numbers, as reports, progress and `stats` show them.

import { isClamped } from "../../stats/elo-scale.js";
import { trustedInterval, type EloFields } from "../../stats/elo.js";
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

function eloFigure(elo: number): string {
  return isClamped(elo) ? `beyond ${signed(Math.trunc(elo), 0)}` : signed(elo);
}

export function eloText(estimate: EloFields): string {
  const interval = trustedInterval(estimate);
  if (estimate.elo === null || interval === undefined) return "no data";
  return `${eloFigure(estimate.elo)} (${eloFigure(interval.low)} to ${eloFigure(interval.high)})`;
}

export function eloRows(estimate: EloFields): string[][] {
  const { nElo, los, reliable } = estimate;
  if (nElo === null || los === null) return [["Elo", eloText(estimate)]];
  if (reliable === true) {
    return [["Elo", `${eloText(estimate)}, normalized ${signed(nElo)}, LOS ${percent(los, 1)}`]];
  }
  return [
    ["Elo", `${eloText(estimate)}, a likelihood interval`],
    ["", "too few results differ: the usual interval, normalized Elo and LOS are unreliable"],
  ];
}

export function llrText({ llr, lower, upper }: SprtState): string {
  return `${fixed(llr, 2)} (${fixed(lower, 2)}, ${fixed(upper, 2)})`;
}

export function sprtRow(test: Sprt & SprtState): string[] {
  const outcome = test.verdict === "inconclusive" ? "inconclusive" : `${test.verdict} accepted`;
  return ["SPRT", `[${test.elo0}, ${test.elo1}] ${test.model}, LLR ${llrText(test)}: ${outcome}`];
}
