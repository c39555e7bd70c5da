// Checks whether forfeits decided a verdict. At 95% draws, forfeits in 1% of the games are enough
// to pass a worthless change.

import { formatOf } from "../formats/registry.js";
import type { Pentanomial } from "../stats/counts.js";
import { trustedElo } from "../stats/elo.js";
import { evaluateSprt } from "../stats/sprt.js";
import type { PlaySettings } from "../store/settings.js";
import type { Tally } from "../store/tallies.js";

type Judging = Pick<PlaySettings, "kind" | "sprt">;

/** Returns 1 for "stronger" or H1, -1 for "weaker" or H0, and 0 otherwise. In a knockout, any lead counts. */
export function conclusion(pentanomial: Pentanomial, { kind, sprt }: Judging): number {
  if (formatOf({ kind }).tieResult !== undefined)
    return Math.sign(pentanomial.reduce((lead, pairs, cell) => lead + pairs * (cell - 2), 0));
  if (sprt !== null)
    return { H1: 1, H0: -1, inconclusive: 0 }[evaluateSprt({ pentanomial }, sprt).verdict];
  const { low = 0, high = 0 } = trustedElo({ pentanomial }) ?? {};
  return Number(low > 0) - Number(high < 0);
}

/** Whether the pairing has a conclusion that would change if the pairs with a forfeit were removed. */
export function dependsOnForfeits({ pentanomial, forfeited }: Tally, judging: Judging): boolean {
  if (forfeited.every((pairs) => pairs === 0)) return false;
  const clean = (cell: 0 | 1 | 2 | 3 | 4): number => pentanomial[cell] - forfeited[cell];
  const overall = conclusion(pentanomial, judging);
  return (
    overall !== 0 &&
    overall !== conclusion([clean(0), clean(1), clean(2), clean(3), clean(4)], judging)
  );
}
