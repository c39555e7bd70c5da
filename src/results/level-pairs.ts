// A "level" pair of games has an even score: two draws, or one win for each engine. With one win
// each, the same colour won both games. If that happens more often than chance explains, the
// openings are deciding the games.

import { sum } from "../stats/counts.js";
import type { PairingReport } from "./report.js";

type Counts = Pick<PairingReport, "wins" | "losses" | "pentanomial">;

export interface LevelPairs {
  readonly twoDraws: number;
  readonly winEach: number;
}

/**
 * Splits the pairs with an even score into two kinds: two draws, and one win for each engine. Every
 * win of the first engine is either in a pair that it won, or in a pair of the second kind.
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
 * Returns "pairs" if the openings decide most pairs, or else "wins" if they decide most decisive
 * games. With fair openings, pairs with one win and one loss are no more common than pairs with two
 * wins or two losses, because 2wl ≤ w² + l² for the win rate w and the loss rate l.
 */
export function decidedByBook(counts: Counts): "pairs" | "wins" | undefined {
  const { wins, losses, pentanomial } = counts;
  const { winEach } = levelPairs(counts);
  const swept = pentanomial[0] + pentanomial[4];
  if (winEach - swept <= BEYOND_CHANCE * Math.sqrt(winEach + swept)) return undefined;
  if (2 * winEach > sum(pentanomial)) return "pairs";
  return 4 * winEach > wins + losses ? "wins" : undefined;
}
