// Forfeits as a threat to a verdict. At 95% draws, forfeits in 1% of the games are enough to pass
// a worthless change.

import { isForfeit, isReason } from "../game/ending.js";
import type { PlayedGame } from "../run/executor.js";
import { sumOver, type Pentanomial } from "../stats/counts.js";
import { trustedElo } from "../stats/elo.js";
import { evaluateSprt } from "../stats/sprt.js";
import type { PlaySettings } from "../store/settings.js";
import type { Tally } from "../store/tallies.js";
import { gamesIn } from "./tally.js";

/** A rate means little until there are this many forfeits. */
const TOLERATED = 10;
const RATE_ALLOWS = "that --max-fault-rate allows";

type Judging = Pick<PlaySettings, "kind" | "sprt">;

/** 1 for "stronger" or H1, -1 for "weaker" or H0, and 0 for no conclusion. Any lead wins a tie of a knockout. */
function conclusion(pentanomial: Pentanomial, { kind, sprt }: Judging): number {
  if (kind === "knockout")
    return Math.sign(pentanomial.reduce((lead, pairs, cell) => lead + pairs * (cell - 2), 0));
  if (sprt !== null)
    return { H1: 1, H0: -1, inconclusive: 0 }[evaluateSprt({ pentanomial }, sprt).verdict];
  const { low = 0, high = 0 } = trustedElo({ pentanomial }) ?? {};
  return Number(low > 0) - Number(high < 0);
}

/** Whether there is a conclusion that the pairs without a forfeit do not bear out. */
export function dependsOnForfeits({ pentanomial, forfeited }: Tally, judging: Judging): boolean {
  if (forfeited.every((pairs) => pairs === 0)) return false;
  const clean = (cell: 0 | 1 | 2 | 3 | 4): number => pentanomial[cell] - forfeited[cell];
  const overall = conclusion(pentanomial, judging);
  return (
    overall !== 0 &&
    overall !== conclusion([clean(0), clean(1), clean(2), clean(3), clean(4)], judging)
  );
}

function excessOf(forfeits: number, games: number, mostPercent: number): string | undefined {
  if (forfeits <= (mostPercent > 0 ? TOLERATED : 0) || 100 * forfeits <= mostPercent * games)
    return undefined;
  return `${forfeits} of ${games} games were forfeited, more than the ${mostPercent}% ${RATE_ALLOWS}`;
}

/** Counts the forfeits since play began or was resumed. */
export class FaultRate {
  private games = 0;
  private forfeits = 0;
  private latest = "";

  constructor(private readonly mostPercent: number) {}

  /** Says why the run must stop, if it must. */
  add(played: readonly PlayedGame[]): string | undefined {
    for (const { ending } of played.map(({ record }) => record)) {
      this.games++;
      if (!isForfeit(ending.reason)) continue;
      this.forfeits++;
      this.latest = `${ending.reason}, ${ending.detail}`;
    }
    const excess = excessOf(this.forfeits, this.games, this.mostPercent);
    return excess && `${excess} (the latest: ${this.latest})`;
  }
}

/** The same for all the counted games of a run. */
export function excessAmong(tallies: readonly Tally[], mostPercent: number): string | undefined {
  const forfeits = sumOver(
    tallies.flatMap(({ endings }) => Object.entries(endings)),
    ([reason, score]) => (isReason(reason) && isForfeit(reason) ? gamesIn(score) : 0),
  );
  const excess = excessOf(forfeits, sumOver(tallies, gamesIn), mostPercent);
  return excess && `${excess}; no game is left to play, and only a higher rate accepts them`;
}

export function isFaultRateError(error: string | null): boolean {
  return error?.includes(RATE_ALLOWS) ?? false;
}
