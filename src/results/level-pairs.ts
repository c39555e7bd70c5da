// A level pair is two draws or a win each. In a win each the same colour won twice, which is the
// opening's doing if it happens more often than chance allows.

import type { PairingReport } from "./report.js";

type Counts = Pick<PairingReport, "wins" | "losses" | "pentanomial">;

export interface LevelPairs {
  readonly twoDraws: number;
  readonly winEach: number;
}

/** The wins that the pairs above level do not account for are in level pairs. */
export function levelPairs({ wins, pentanomial }: Counts): LevelPairs {
  const winEach = wins - pentanomial[3] - 2 * pentanomial[4];
  return { twoDraws: pentanomial[2] - winEach, winEach };
}

/** In standard deviations. A live page asks after every pair, so the bar is high. */
const BEYOND_CHANCE = 3;

/**
 * Whether the book decides most of the `wins`, or even most of the `pairs`. If openings made no
 * difference, a win each could be no more common than a pair won or lost twice, as 2wl ≤ w² + l².
 */
export function decidedByBook(counts: Counts): "pairs" | "wins" | undefined {
  const { wins, losses, pentanomial } = counts;
  const { winEach } = levelPairs(counts);
  const swept = pentanomial[0] + pentanomial[4];
  if (winEach - swept <= BEYOND_CHANCE * Math.sqrt(winEach + swept)) return undefined;
  if (2 * winEach > pentanomial.reduce((sum, pairs) => sum + pairs)) return "pairs";
  return 4 * winEach > wins + losses ? "wins" : undefined;
}
