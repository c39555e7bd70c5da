// Maximum-likelihood (Bradley-Terry) ratings. The players must be strongly connected in the graph
// that has an edge from A to B whenever A scored points against B.

import { groupBy, sumOver } from "./counts.js";
import { scoreOfElo } from "./elo-scale.js";
import { gap, playerSums, solverFor, type Network } from "./laplacian.js";

/** `count` independent results (games or pairs) between two players, all with the same score. */
export interface Results {
  /** The two players' numbers, from 0. */
  readonly first: number;
  readonly second: number;
  readonly count: number;
  /** The number of games in each result. `points` is the first player's total, with 1 for a win. */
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
const MAX_STEPS = 200;
const MAX_HALVINGS = 40;
const SETTLED_ELO = 1e-7;
/** An approximate solution is enough, because each Newton step corrects the previous one. */
const STEP_TOLERANCE = 1e-6;

/** Results between the same two players must name them in the same order. */
export function meetingsOf(players: number, all: readonly Results[]): Meetings {
  const links = groupBy(all, ({ first, second }) => first * players + second);
  const keys = [...links.keys()];
  const results = [...links.values()];
  const total = (field: "games" | "points"): Float64Array =>
    Float64Array.from(results, (met) => sumOver(met, (alike) => alike.count * alike[field]));
  const first = Int32Array.from(keys, (key) => Math.floor(key / players));
  const second = Int32Array.from(keys, (key) => key % players);
  return { players, first, second, results, games: total("games"), points: total("points") };
}

export function expectedScores(meetings: Meetings, ratings: Float64Array): Float64Array {
  return meetings.games.map((_, link) => scoreOfElo(gap(meetings, ratings, link)));
}

/** For each two players who met, the derivative of the expected points by the rating difference. */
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

/** Fits the ratings by Newton's method. Their mean is 0. */
export function fitRatings(meetings: Meetings): Float64Array {
  const { players, games, points } = meetings;
  let ratings: Float64Array = new Float64Array(players);
  for (let round = 0; round < MAX_STEPS && games.length > 0; round++) {
    const from = ratings;
    const expected = expectedScores(meetings, from);
    const excess = expected.map((score, link) => (points[link] ?? 0) - (games[link] ?? 0) * score);
    const solve = solverFor(meetings, curvature(meetings, expected), STEP_TOLERANCE);
    const step = solve(playerSums(meetings, excess, -1));
    const before = logLikelihood(meetings, from);
    for (let halvings = 0; halvings < MAX_HALVINGS; halvings++) {
      ratings = from.map((elo, player) => elo + (step[player] ?? 0) / PER_ELO / 2 ** halvings);
      if (logLikelihood(meetings, ratings) >= before) break;
    }
    if (ratings.every((elo, player) => Math.abs(elo - (from[player] ?? 0)) < SETTLED_ELO)) break;
  }
  return ratings;
}
