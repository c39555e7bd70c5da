// Maximum-likelihood ratings for players who can all be reached from each other through points taken.

import { sumOver, Z_95 } from "./counts.js";
import { scoreOfElo } from "./elo-scale.js";

/** Independent results between two players that all ended alike: single games, or pairs. */
export interface Results {
  /** Players are numbered from 0. */
  readonly first: number;
  readonly second: number;
  readonly count: number;
  /** The games in each result, and the first player's points in them, at 1 for a win. */
  readonly games: number;
  readonly points: number;
}

const PER_ELO = Math.LN10 / 400;
const MOST_STEPS = 200;
const MOST_HALVINGS = 40;
const SETTLED_ELO = 1e-7;

/** A weight on each meeting of two players. Both matrices of the fit have this shape. */
interface Link {
  readonly first: number;
  readonly second: number;
  readonly weight: number;
}

function gap(values: Float64Array, { first, second }: Link | Results): number {
  return (values[first] ?? 0) - (values[second] ?? 0);
}

function add(values: Float64Array, index: number, amount: number): void {
  values[index] = (values[index] ?? 0) + amount;
}

/** For each player, the sum of `flow` over its meetings, negated where it is the second. */
function netFlow<Meeting extends Link | Results>(
  players: number,
  meetings: readonly Meeting[],
  flow: (meeting: Meeting) => number,
): Float64Array {
  const net = new Float64Array(players);
  for (const meeting of meetings) {
    const amount = flow(meeting);
    add(net, meeting.first, amount);
    add(net, meeting.second, -amount);
  }
  return net;
}

function dot(one: Float64Array, other: Float64Array): number {
  return one.reduce((sum, value, index) => sum + value * (other[index] ?? 0), 0);
}

function plus(one: Float64Array, times: number, other: Float64Array): Float64Array {
  return one.map((value, index) => value + times * (other[index] ?? 0));
}

function centred(values: Float64Array): Float64Array {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return values.map((value) => value - mean);
}

/**
 * The values whose weighted gaps give these net flows, by conjugate gradients. An archive has
 * thousands of players who each met a few others, which is too many for a full matrix.
 */
function solve(links: readonly Link[], flows: Float64Array): Float64Array {
  const degrees = new Float64Array(flows.length);
  for (const { first, second, weight } of links) {
    add(degrees, first, weight);
    add(degrees, second, weight);
  }
  const scaled = (values: Float64Array): Float64Array =>
    values.map((value, player) => value / (degrees[player] ?? 1));

  let solution: Float64Array = new Float64Array(flows.length);
  let residual = centred(flows);
  let direction = scaled(residual);
  let size = dot(residual, direction);
  const enough = size * 1e-16;
  for (let round = 0; size > enough && round < 10 * flows.length; round++) {
    const pushed = direction;
    const effect = netFlow(flows.length, links, (link) => link.weight * gap(pushed, link));
    const step = size / dot(direction, effect);
    solution = plus(solution, step, direction);
    residual = centred(plus(residual, -step, effect));
    const next = dot(residual, scaled(residual));
    direction = plus(scaled(residual), next / size, direction);
    size = next;
  }
  return centred(solution);
}

/** The points of one result, less those that the ratings predict. */
function surprise(ratings: Float64Array, results: Results): number {
  return results.points - results.games * scoreOfElo(gap(ratings, results));
}

function logLikelihood(ratings: Float64Array, all: readonly Results[]): number {
  return sumOver(all, (results) => {
    const { count, games, points } = results;
    const lead = gap(ratings, results);
    return (
      count * (points * Math.log(scoreOfElo(lead)) + (games - points) * Math.log(scoreOfElo(-lead)))
    );
  });
}

function linked(all: readonly Results[], weightOf: (results: Results) => number): Link[] {
  return all.map((results) => {
    const { first, second, count } = results;
    return { first, second, weight: count * weightOf(results) };
  });
}

function curvature(ratings: Float64Array, all: readonly Results[]): Link[] {
  return linked(all, (results) => {
    const expected = scoreOfElo(gap(ratings, results));
    return results.games * expected * (1 - expected);
  });
}

/** Ratings with a mean of 0, by Newton's method. */
export function fitRatings(players: number, all: readonly Results[]): Float64Array {
  let ratings: Float64Array = new Float64Array(players);
  for (let round = 0; round < MOST_STEPS && all.length > 0; round++) {
    const from = ratings;
    const excess = netFlow(players, all, (results) => results.count * surprise(from, results));
    const step = solve(curvature(from, all), excess);
    const before = logLikelihood(from, all);
    for (let halvings = 0; halvings < MOST_HALVINGS; halvings++) {
      ratings = plus(from, 1 / PER_ELO / 2 ** halvings, step);
      if (logLikelihood(ratings, all) >= before) break;
    }
    if (plus(ratings, -1, from).every((change) => Math.abs(change) < SETTLED_ELO)) break;
  }
  return ratings;
}

/**
 * The 95% margin of each rating, relative to the anchor's or else to the mean. It rests on how the
 * results really spread, because a model without draws would make it up to ten times too wide.
 */
export function ratingMargins(
  ratings: Float64Array,
  all: readonly Results[],
  anchor?: number,
): Float64Array {
  const steepness = curvature(ratings, all);
  const spread = linked(all, (results) => surprise(ratings, results) ** 2);
  return ratings.map((_, player) => {
    const contrast = new Float64Array(ratings.length);
    add(contrast, player, 1);
    if (anchor !== undefined) add(contrast, anchor, -1);
    const influence = solve(steepness, contrast);
    const variance = sumOver(spread, (link) => link.weight * gap(influence, link) ** 2);
    return (Z_95 * Math.sqrt(variance)) / PER_ELO;
  });
}
