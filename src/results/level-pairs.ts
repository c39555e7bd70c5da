// A level pair is either two draws or one win each. With one win each, the same colour won both
// games. If that happens more often than chance explains, the openings are deciding the games.

import { sum } from "../stats/counts.js";
import type { PairingReport } from "./report.js";

type Counts = Pick<PairingReport, "wins" | "losses" | "pentanomial">;

export interface LevelPairs {
  readonly twoDraws: number;
  readonly winEach: number;
}

/**
 * Splits the pairs with an even score into two kinds: two draws, and one win for each engine. The
 * second kind accounts for all wins that are not in pairs with a plus score.
 */
export function levelPairs({ wins, pentanomial }: Counts): LevelPairs {
  const winEach = wins - pentanomial[3] - 2 * pentanomial[4];
  return { twoDraws: pentanomial[2] - winEach, winEach };
}

/**
 * How many standard deviations count as more than chance. The number is high, because a live page
 * repeats the test after every pair.
 */
const BEYOND_CHANCE = 3;

/**
 * Whether the openings decide most of the `wins`, or even most of the `pairs`. With fair openings,
 * pairs with one win and one loss are no more common than pairs with two wins or two losses,
 * because 2wl ≤ w² + l².
 */
export function decidedByBook(counts: Counts): "pairs" | "wins" | undefined {
  const { wins, losses, pentanomial } = counts;
  const { winEach } = levelPairs(counts);
  const swept = pentanomial[0] + pentanomial[4];
  if (winEach - swept <= BEYOND_CHANCE * Math.sqrt(winEach + swept)) return undefined;
  if (2 * winEach > sum(pentanomial)) return "pairs";
  return 4 * winEach > wins + losses ? "wins" : undefined;
}
