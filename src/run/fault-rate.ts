import { withReadableTail } from "../engines/stderr-tail.js";
import { isForfeit } from "../game/ending.js";
import type { PlayedGame } from "../game/record.js";
import { counted, whole } from "../input/phrases.js";
import { forfeitScore, gamesIn } from "../results/tally.js";
import { sumOver } from "../stats/counts.js";
import type { RunFailure } from "../store/runs.js";
import type { Tally } from "../store/tallies.js";

export interface Failure {
  readonly failure: RunFailure;
  readonly error: string;
}

/** Up to this many forfeits never stop a run, because they are too few to give a reliable rate. */
const TOLERATED = 10;

/** Returns an error message if there are too many forfeits. */
export function excessOf(forfeits: number, games: number, maxPercent: number): string | undefined {
  if (forfeits <= (maxPercent > 0 ? TOLERATED : 0) || 100 * forfeits <= maxPercent * games)
    return undefined;
  return `${whole(forfeits)} of ${counted(games, "game")} ${forfeits === 1 ? "was" : "were"} forfeited, more than the ${maxPercent}% that --max-fault-rate allows`;
}

/**
 * Stops a run with too many forfeits. It counts only the games since the latest start or resume.
 */
export class FaultRate {
  private games = 0;
  private forfeits = 0;
  private latest = "";

  constructor(private readonly maxPercent: number) {}

  /** Counts these games, and returns an error message if the run must now stop. */
  add(played: readonly PlayedGame[]): Failure | undefined {
    // A screen has its own rule for forfeits.
    for (const { ending } of played.flatMap(({ quick, record }) => (quick ? [] : record))) {
      this.games++;
      if (!isForfeit(ending.reason)) continue;
      this.forfeits++;
      this.latest = `${ending.reason}, ${ending.detail}`;
    }
    const excess = excessOf(this.forfeits, this.games, this.maxPercent);
    if (excess === undefined) return undefined;
    return {
      failure: "forfeits",
      error: `${excess} (the latest: ${withReadableTail(this.latest)})`,
    };
  }
}

/** Returns an error message if there are too many forfeits among all the counted games of a run. */
export function excessAmong(tallies: readonly Tally[], maxPercent: number): Failure | undefined {
  const forfeits = sumOver(tallies, (tally) => gamesIn(forfeitScore(tally)));
  const excess = excessOf(forfeits, sumOver(tallies, gamesIn), maxPercent);
  if (excess === undefined) return undefined;
  const error = `${excess}; no game is left to play, and only a higher rate accepts them`;
  return { failure: "forfeits", error };
}
