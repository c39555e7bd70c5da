// The error margin of each rating. It uses the observed variance of the results, because a model
// without draws would make a margin up to ten times too wide.

import { sumOver, Z_95 } from "./counts.js";
import { fixedRandom } from "./fixed-random.js";
import { add, gap, playerSums, solverFor, type Network } from "./laplacian.js";
import { curvature, expectedScores, PER_ELO, type Meetings } from "./rating-fit.js";

export interface Margin {
  readonly margin: number;
  /** False if the player's results vary too little to estimate their variance. */
  readonly measured: boolean;
}

export interface Noise {
  /** The variance observed in the results. */
  readonly seen: Float64Array;
  /** A lower limit for the variance, as if each rating difference were based on one win or loss. */
  readonly unseen: Float64Array;
}

interface Sensitivity {
  /** For each two players who met, how much their own games decide their rating gap (0 to 1). */
  readonly leverages: Float64Array;
  /** Each rating's variance, given each matchup's variance. Only Monte Carlo uses `samples`. */
  variances(noise: Float64Array, samples: number): Float64Array;
}

/** Groups up to this size get exact margins (one solve per player). Larger ones use Monte Carlo. */
const MAX_EXACT = 500;
const SAMPLES = 400;
/** The minimum margin only needs to be approximate, so it uses fewer samples. */
const FLOOR_SAMPLES = 40;

/** How one more point for a player changes every rating: a column of the inverse Hessian. */
export function influenceIn(
  network: Network,
  weights: Float64Array,
): (player: number) => Float64Array {
  const solve = solverFor(network, weights, 1e-6);
  return (player) => {
    const currents = new Float64Array(network.players);
    currents[player] = 1;
    return solve(currents);
  };
}

function exactly(network: Network, weights: Float64Array, anchor?: number): Sensitivity {
  const { players, first, second } = network;
  const influenceOf = influenceIn(network, weights);
  const influences = Array.from({ length: players }, (_, player) => influenceOf(player));
  const none = new Float64Array(players);
  const across = (player = 0, link: number): number =>
    gap(network, influences[player] ?? none, link);
  const zero = influences[anchor ?? -1] ?? none;
  return {
    leverages: weights.map(
      (weight, link) => weight * (across(first[link], link) - across(second[link], link)),
    ),
    variances: (noise) =>
      Float64Array.from(influences, (influence) => {
        const relative = influence.map((value, player) => value - (zero[player] ?? 0));
        let variance = 0;
        for (let link = 0; link < noise.length; link++)
          variance += (noise[link] ?? 0) * gap(network, relative, link) ** 2;
        return variance;
      }),
  };
}

/**
 * A Monte Carlo estimate: adds random noise to the points between each two players who met, and
 * measures how the ratings change.
 */
function bySampling(network: Network, weights: Float64Array, anchor?: number): Sensitivity {
  const { players, first, second } = network;
  const solve = solverFor(network, weights, 1e-3);
  const random = fixedRandom();
  const randomCurrents = (deviations: Float64Array): Float64Array => {
    const currents = new Float64Array(players);
    for (let link = 0; link < deviations.length; link++) {
      const flow = (deviations[link] ?? 0) * (2 * Math.floor(2 * random()) - 1);
      add(currents, first[link] ?? 0, flow);
      add(currents, second[link] ?? 0, -flow);
    }
    return currents;
  };

  const leverages = new Float64Array(weights.length);
  const roots = weights.map(Math.sqrt);
  for (let sample = 0; sample < FLOOR_SAMPLES; sample++) {
    const moved = solve(randomCurrents(roots));
    for (let link = 0; link < weights.length; link++)
      add(leverages, link, ((weights[link] ?? 0) * gap(network, moved, link) ** 2) / FLOOR_SAMPLES);
  }

  const totals = playerSums(network, weights, 1);
  const fromAnchor = (values: Float64Array): Float64Array => {
    const zero = values[anchor ?? -1] ?? 0;
    return values.map((value) => value - zero);
  };

  /** Each rating's variance if the opponents of that player and of the anchor had fixed ratings. */
  function ownVariances(noise: Float64Array): Float64Array {
    const own = playerSums(network, noise, 1).map(
      (sum, player) => sum / (totals[player] ?? 1) ** 2,
    );
    if (anchor === undefined) return own;
    const relative = own.map((variance) => variance + (own[anchor] ?? 0));
    noise.forEach((variance, link) => {
      const [one = 0, other = 0] = [first[link], second[link]];
      if (one !== anchor && other !== anchor) return;
      const shared = (2 * variance) / (totals[one] ?? 1) / (totals[other] ?? 1);
      add(relative, one === anchor ? other : one, shared);
    });
    return relative;
  }

  // Estimates the variances by sampling. `ownVariances` is exact and is usually most of the total,
  // so it is used as a control variate to reduce the sampling error.
  function variances(noise: Float64Array, samples: number): Float64Array {
    const deviations = noise.map(Math.sqrt);
    const wholeSquares = new Float64Array(players);
    const ownSquares = new Float64Array(players);
    const products = new Float64Array(players);
    for (let sample = 0; sample < samples; sample++) {
      const currents = randomCurrents(deviations);
      const whole = fromAnchor(solve(currents));
      const own = fromAnchor(currents.map((current, player) => current / (totals[player] ?? 1)));
      for (let player = 0; player < players; player++) {
        add(wholeSquares, player, (whole[player] ?? 0) ** 2 / samples);
        add(ownSquares, player, (own[player] ?? 0) ** 2 / samples);
        add(products, player, ((whole[player] ?? 0) * (own[player] ?? 0)) / samples);
      }
    }
    return ownVariances(noise).map((known, player) => {
      const sampled = ownSquares[player] ?? 0;
      const slope = sampled > 0 ? (products[player] ?? 0) / sampled : 0;
      return Math.max(0, (wholeSquares[player] ?? 0) + slope ** 2 * (known - sampled));
    });
  }

  return { leverages, variances };
}

/**
 * Returns the 95% margin of each rating, relative to the anchor player or else to the mean.
 * Identical results, or a single result, have an observed variance of zero. So each margin has a
 * minimum: the margin if each rating difference were based on one win or loss.
 */
export function ratingMargins(
  meetings: Meetings,
  ratings: Float64Array,
  anchor?: number,
): { margins: Margin[]; noise: Noise } {
  const expected = expectedScores(meetings, ratings);
  const method = meetings.players <= MAX_EXACT ? exactly : bySampling;
  const sensitivity = method(meetings, curvature(meetings, expected), anchor);
  const seen = expected.map((score, link) =>
    sumOver(
      meetings.results[link] ?? [],
      ({ count, games, points }) => count * (points - games * score) ** 2,
    ),
  );
  const unseen = expected.map((score, link) => {
    const games = (meetings.results[link] ?? []).reduce((most, r) => Math.max(most, r.games), 0);
    return (sensitivity.leverages[link] ?? 0) * games ** 2 * score * (1 - score);
  });
  const floors = sensitivity.variances(unseen, FLOOR_SAMPLES);
  const margins = [...sensitivity.variances(seen, SAMPLES)].map((variance, player) => {
    const floor = floors[player] ?? 0;
    return {
      margin: (Z_95 * Math.sqrt(Math.max(variance, floor))) / PER_ELO,
      measured: variance >= floor,
    };
  });
  return { margins, noise: { seen, unseen } };
}
