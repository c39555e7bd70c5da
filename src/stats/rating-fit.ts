// Maximum-likelihood (Bradley-Terry) ratings for a strongly connected group: from each player, a
// chain of "scored against" leads to every other.

import { scoreOfElo } from "./elo-scale.js";
import { add, gap, playerSums, solverFor, type Network } from "./network.js";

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

/** For each pair of players who met, their total games and points, from the first one's view. */
export interface Meetings extends Network {
  readonly results: readonly (readonly Results[])[];
  readonly games: Float64Array;
  readonly points: Float64Array;
}

export const PER_ELO = Math.LN10 / 400;
const MOST_STEPS = 200;
const MOST_HALVINGS = 40;
const SETTLED_ELO = 1e-7;
/** A rough solution will do, since each step of Newton's method corrects the one before. */
const STEP_TOLERANCE = 1e-6;

/** Results between the same two players must name them in the same order. */
export function meetingsOf(players: number, all: readonly Results[]): Meetings {
  const links = new Map<number, Results[]>();
  for (const results of all) {
    const key = results.first * players + results.second;
    if (links.get(key)?.push(results) === undefined) links.set(key, [results]);
  }
  const keys = [...links.keys()];
  const results = [...links.values()];
  const [games, points] = [new Float64Array(keys.length), new Float64Array(keys.length)];
  for (const [link, between] of results.entries()) {
    for (const alike of between) {
      add(games, link, alike.count * alike.games);
      add(points, link, alike.count * alike.points);
    }
  }
  const first = Int32Array.from(keys, (key) => Math.floor(key / players));
  const second = Int32Array.from(keys, (key) => key % players);
  return { players, first, second, results, games, points };
}

export function expectedScores(meetings: Meetings, ratings: Float64Array): Float64Array {
  return meetings.games.map((_, link) => scoreOfElo(gap(meetings, ratings, link)));
}

/** How fast each link's expected points grow with the gap between its players. */
export function curvature({ games }: Meetings, expected: Float64Array): Float64Array {
  return expected.map((score, link) => (games[link] ?? 0) * score * (1 - score));
}

function logLikelihood(meetings: Meetings, ratings: Float64Array): number {
  return meetings.games.reduce((sum, games, link) => {
    const lead = gap(meetings, ratings, link);
    const dropped = games - (meetings.points[link] ?? 0);
    return sum + games * Math.log(scoreOfElo(lead)) - dropped * lead * PER_ELO;
  }, 0);
}

/** Ratings with a mean of 0, by Newton's method. */
export function fitRatings(meetings: Meetings): Float64Array {
  const { players, games, points } = meetings;
  let ratings: Float64Array = new Float64Array(players);
  for (let round = 0; round < MOST_STEPS && games.length > 0; round++) {
    const from = ratings;
    const expected = expectedScores(meetings, from);
    const excess = expected.map((score, link) => (points[link] ?? 0) - (games[link] ?? 0) * score);
    const solve = solverFor(meetings, curvature(meetings, expected), STEP_TOLERANCE);
    const step = solve(playerSums(meetings, excess, -1));
    const before = logLikelihood(meetings, from);
    for (let halvings = 0; halvings < MOST_HALVINGS; halvings++) {
      ratings = from.map((elo, player) => elo + (step[player] ?? 0) / PER_ELO / 2 ** halvings);
      if (logLikelihood(meetings, ratings) >= before) break;
    }
    if (ratings.every((elo, player) => Math.abs(elo - (from[player] ?? 0)) < SETTLED_ELO)) break;
  }
  return ratings;
}
