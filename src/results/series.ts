// A pairing is the match between two of a run's engines. A "series" is a pairing together with its
// engines and totals. Reports, standings and ratings are computed from series.

import type { Player } from "../engines/player.js";
import type { Pairing, Tallies } from "../formats/format.js";
import { pairingsOf } from "../formats/schedule.js";
import { inSeat } from "../game/scheduled-game.js";
import type { PlaySettings } from "../store/settings.js";
import type { Score, Tally } from "../store/tallies.js";
import { emptyTally, gamesIn, reversed } from "./tally.js";

export interface Series<Entrant = Player> extends Pairing {
  readonly players: Readonly<Record<"first" | "second", Entrant>>;
  readonly tally: Tally;
}

/** A pairing from the point of view of the engine that `side` names. `score` is that engine's. */
export interface Side extends Pick<Series, "round" | "tally"> {
  readonly side: "first" | "second";
  readonly opponent: number;
  readonly score: Score;
}

/** Returns the pairings known so far. A pairing without games has an empty tally. */
export function seriesIn<Entrant>(
  settings: PlaySettings,
  players: readonly Entrant[],
  tallies: Tallies,
): Series<Entrant>[] {
  const unplayed = emptyTally();
  return pairingsOf(settings, players.length, tallies).map(({ number, round, first, second }) => ({
    number,
    round,
    first,
    second,
    players: { first: inSeat(players, first), second: inSeat(players, second) },
    tally: tallies.get(number) ?? unplayed,
  }));
}

/** Returns each engine's pairings that have results, indexed by the engine's number in the run. */
export function sidesOf(seats: number, all: readonly Series[]): Side[][] {
  const sides = Array.from({ length: seats }, (): Side[] => []);
  for (const { first, second, round, tally } of all) {
    if (gamesIn(tally) === 0) continue;
    inSeat(sides, first).push({ round, tally, side: "first", opponent: second, score: tally });
    const score = reversed(tally);
    inSeat(sides, second).push({ round, tally, side: "second", opponent: first, score });
  }
  return sides;
}
