// The chance that one player is stronger than another. Two ratings share much of their error, above
// all when the players met each other, so their margins do not give it. The variance of their gap
// comes from the joint covariance of the fit, H⁻¹ V H⁻¹.

import { normalProbability } from "./elo.js";
import { currentsAt, dot } from "./network.js";
import { curvature, expectedScores, PER_ELO, type Meetings } from "./rating-fit.js";
import { influenceIn, type Noise } from "./rating-margins.js";

export interface Chance {
  /** From 0 to 1. */
  readonly chance: number;
  /** As for the margin of either player, if the other were the anchor. */
  readonly reliable: boolean;
}

/** A fitted group. Its players are numbered from 0. */
interface Fit {
  readonly meetings: Meetings;
  readonly elos: Float64Array;
  readonly noise: Noise;
  /** Whether enough of each player's results differ for their spread to be known. */
  readonly varied: readonly boolean[];
}

/** A player's column of H⁻¹, that times V, and the product of the two: the variance of its rating. */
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

/** Row n has the chances of `players[n]` against each before it. `undefined` is outside the fit. */
export function chancesAmong(
  { meetings, elos, noise, varied }: Fit,
  players: readonly (number | undefined)[],
): (Chance | null)[][] {
  const influenceOf = influenceIn(meetings, curvature(meetings, expectedScores(meetings, elos)));
  const fitted = players.map((player) => {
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
