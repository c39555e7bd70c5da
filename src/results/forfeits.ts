// Checks whether forfeits decided a verdict. If 95% of games are draws, an opponent that forfeits
// 1% of its games is enough to make a worthless change pass.

import { formatOf } from "../formats/registry.js";
import { pentanomialOf, totalOf, type Pentanomial } from "../stats/counts.js";
import { trustedElo } from "../stats/elo.js";
import { evaluateSprt } from "../stats/sprt.js";
import type { PlaySettings } from "../store/settings.js";
import type { Tally } from "../store/tallies.js";

type Judging = Pick<PlaySettings, "kind" | "sprt">;

/**
 * Returns 1 if the first engine is stronger (or H1 is accepted), -1 if it is weaker (or H0 is
 * accepted), and otherwise 0. In a knockout, the engine with more points counts as stronger.
 */
export function conclusion(pentanomial: Pentanomial, { kind, sprt }: Judging): number {
  if (formatOf({ kind }).tieResult !== undefined) return Math.sign(totalOf(pentanomial));
  if (sprt !== null)
    return { H1: 1, H0: -1, inconclusive: 0 }[evaluateSprt({ pentanomial }, sprt).verdict];
  const { low = 0, high = 0 } = trustedElo({ pentanomial }) ?? {};
  return Number(low > 0) - Number(high < 0);
}

/** Whether the match has a `conclusion` that would change without the game pairs with a forfeit. */
export function dependsOnForfeits({ pentanomial, forfeited }: Tally, judging: Judging): boolean {
  if (forfeited.every((pairs) => pairs === 0)) return false;
  const clean = pentanomialOf((cell) => pentanomial[cell] - forfeited[cell]);
  const overall = conclusion(pentanomial, judging);
  return overall !== 0 && overall !== conclusion(clean, judging);
}
