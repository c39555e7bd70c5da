// Stopping a run in which too many games are forfeited.

import { isForfeit, isReason } from "../game/ending.js";
import type { PlayedGame } from "../game/record.js";
import { gamesIn } from "../results/tally.js";
import { sumOver } from "../stats/counts.js";
import type { RunFailure } from "../store/runs.js";
import type { Tally } from "../store/tallies.js";

export interface Failure {
  readonly failure: RunFailure;
  readonly error: string;
}

/** A rate means little until there are this many forfeits. */
const TOLERATED = 10;

function excessOf(forfeits: number, games: number, mostPercent: number): string | undefined {
  if (forfeits <= (mostPercent > 0 ? TOLERATED : 0) || 100 * forfeits <= mostPercent * games)
    return undefined;
  return `${forfeits} of ${games} games were forfeited, more than the ${mostPercent}% that --max-fault-rate allows`;
}

/** Counts the forfeits since play began or was resumed. */
export class FaultRate {
  private games = 0;
  private forfeits = 0;
  private latest = "";

  constructor(private readonly mostPercent: number) {}

  /** Says why the run must stop, if it must. */
  add(played: readonly PlayedGame[]): Failure | undefined {
    for (const { ending } of played.map(({ record }) => record)) {
      this.games++;
      if (!isForfeit(ending.reason)) continue;
      this.forfeits++;
      this.latest = `${ending.reason}, ${ending.detail}`;
    }
    const excess = excessOf(this.forfeits, this.games, this.mostPercent);
    if (excess === undefined) return undefined;
    return { failure: "forfeits", error: `${excess} (the latest: ${this.latest})` };
  }
}

/** The same for all the counted games of a run. */
export function excessAmong(tallies: readonly Tally[], mostPercent: number): Failure | undefined {
  const forfeits = sumOver(
    tallies.flatMap(({ endings }) => Object.entries(endings)),
    ([reason, score]) => (isReason(reason) && isForfeit(reason) ? gamesIn(score) : 0),
  );
  const excess = excessOf(forfeits, sumOver(tallies, gamesIn), mostPercent);
  if (excess === undefined) return undefined;
  const error = `${excess}; no game is left to play, and only a higher rate accepts them`;
  return { failure: "forfeits", error };
}
