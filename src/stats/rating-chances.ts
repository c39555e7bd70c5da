// The probability that one player is stronger than another. The errors of two ratings are
// correlated, especially if the players met, so their margins are not enough to compute it. The
// variance of the difference comes from the covariance matrix of the fit, H⁻¹ V H⁻¹.

import { normalProbability } from "./elo.js";
import { currentsAt, dot } from "./laplacian.js";
import { curvature, expectedScores, PER_ELO, type Meetings } from "./rating-fit.js";
import { influenceIn, type Noise } from "./rating-margins.js";

export interface Chance {
  /** The probability, from 0 to 1. */
  readonly chance: number;
  /** Whether the two players have enough varied results for the probability to be trusted. */
  readonly reliable: boolean;
}

interface Fit {
  readonly meetings: Meetings;
  /** Each player's index in `meetings` and in the arrays below. */
  readonly places: ReadonlyMap<number, number>;
  readonly elos: Float64Array;
  readonly noise: Noise;
  /** For each player, whether its results vary enough to estimate their variance. */
  readonly varied: readonly boolean[];
}

/** A player's column of H⁻¹, V times that column, and their dot product (the rating's variance). */
interface Column {
  readonly influence: Float64Array;
  readonly spread: Float64Array;
  readonly variance: number;
}

function columnOf(meetings: Meetings, influence: Float64Array, noise: Float64Array): Column {
  const spread = currentsAt(meetings, noise, influence);
  return { influence, spread, variance: dot(influence, spread) };
}

function varianceOfGap(one: Column, other: Column): number {
  return one.variance + other.variance - 2 * dot(one.influence, other.spread);
}

/**
 * Row n holds the probability that `players[n]` is stronger than each earlier player in the list.
 * A player who is not in the fit gets `null`.
 */
export function chancesAmong(
  { meetings, places, elos, noise, varied }: Fit,
  players: readonly number[],
): (Chance | null)[][] {
  const influenceOf = influenceIn(meetings, curvature(meetings, expectedScores(meetings, elos)));
  const fitted = players.map((id) => {
    const player = places.get(id);
    if (player === undefined) return null;
    const influence = influenceOf(player);
    return {
      elo: elos[player] ?? 0,
      varied: varied[player] === true,
      seen: columnOf(meetings, influence, noise.seen),
      unseen: columnOf(meetings, influence, noise.unseen),
    };
  });
  return fitted.map((one, row) =>
    fitted.slice(0, row).map((other) => {
      if (one === null || other === null) return null;
      const variance = varianceOfGap(one.seen, other.seen);
      const floor = varianceOfGap(one.unseen, other.unseen);
      const error = Math.sqrt(Math.max(variance, floor)) / PER_ELO;
      return {
        chance: normalProbability((one.elo - other.elo) / error),
        reliable: variance >= floor && one.varied && other.varied,
      };
    }),
  );
}
