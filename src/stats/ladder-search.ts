// Finds an engine's rating from short matches against opponents whose ratings are known. Each match
// is against the level nearest to the rating so far, because an even match tells the most.

import { pentanomialOf, sum, sumOver, Z_95, type Pentanomial } from "./counts.js";
import { scoreOfElo } from "./elo-scale.js";
import { trustedElo } from "./elo.js";
import { bisect } from "./likelihood.js";

/** The engine's results against one level. Levels count from 1. */
export interface LadderMatch {
  readonly level: number;
  readonly pentanomial: Pentanomial;
}

/** What to do next. `level` is always the level nearest to the engine. */
export type LadderStep = { readonly level: number } & (
  | { readonly kind: "play"; readonly pairs: number }
  | { readonly kind: "rated"; readonly rating: number; readonly margin: number }
  | { readonly kind: "above" | "below"; readonly bound: number }
);

/**
 * Only levels within this many Elo count towards the rating. Results against distant levels say
 * little, and the Elo model fits them worst. An engine that is surely this far beyond an end of the
 * ladder gets only a bound.
 */
const REACH = 250;

/** The search considers ratings up to this far beyond the ends, in steps of `GRID_STEP`. */
const OVERHANG = 600;
const GRID_STEP = 20;

const PROBE_PAIRS = 2;
/** A rating needs at least this many pairs, because the margin assumes a normal distribution. */
const MIN_PAIRS = 10;

/**
 * The variance of a pair's score, as a share of p(1 - p), if its games are independent and never
 * drawn. The measured share starts from `PRIOR_PAIRS` such pairs, so that a few equal results do
 * not end the search early.
 */
const PRIOR_DISPERSION = 0.5;
const PRIOR_PAIRS = 3;

const ELO_PER_LOG_ODDS = 400 / Math.LN10;

/** A number of pairs with the same score, from 0 to 1, against an opponent with this rating. */
interface Observation {
  readonly opponent: number;
  readonly score: number;
  readonly pairs: number;
}

/** The median of the rating's posterior. Unlike the best fit, it is finite after a perfect score. */
function medianRating(seen: readonly Observation[], low: number, high: number): number {
  const grid = Array.from(
    { length: (high - low) / GRID_STEP + 1 },
    (_, at) => low + at * GRID_STEP,
  );
  const logLikelihoods = grid.map((rating) => {
    let total = 0;
    for (const { opponent, score, pairs } of seen) {
      const logOdds = (rating - opponent) / ELO_PER_LOG_ODDS;
      total += 2 * pairs * (score * logOdds - Math.log1p(Math.exp(logOdds)));
    }
    return total;
  });
  const peak = Math.max(...logLikelihoods);
  const weights = logLikelihoods.map((value) => Math.exp(value - peak));
  let left = sum(weights) / 2;
  return grid[weights.findIndex((weight) => (left -= weight) <= 0)] ?? high;
}

/** The rating at which the expected score equals the real one, with its 95% margin. */
function fit(
  seen: readonly Observation[],
  low: number,
  high: number,
): { rating: number; margin: number } {
  const total = (rating: number, term: (score: number, expected: number) => number): number =>
    sumOver(
      seen,
      ({ opponent, score, pairs }) => pairs * term(score, scoreOfElo(rating - opponent)),
    );
  const rating = bisect(low, high, (guess) => total(guess, (score, p) => score - p) > 0);
  const information = total(rating, (_, p) => p * (1 - p));
  const squares = total(rating, (score, p) => (score - p) ** 2);
  const prior = PRIOR_PAIRS / 4;
  const dispersion = (squares + prior * PRIOR_DISPERSION) / (information + prior);
  return { rating, margin: Z_95 * ELO_PER_LOG_ODDS * Math.sqrt(dispersion / information) };
}

/**
 * Decides the next match, or gives the answer. `ratings` has the rating of each level, from the
 * weakest. The margin treats these ratings as exact.
 */
export function nextLadderStep(
  ratings: readonly number[],
  matches: readonly LadderMatch[],
  wantedMargin: number,
): LadderStep {
  const ratingOf = (level: number): number => ratings[level - 1] ?? Number.NaN;
  const observed = ({ level, pentanomial }: LadderMatch): Observation[] =>
    pentanomial
      .map((pairs, cell) => ({ opponent: ratingOf(level), score: cell / 4, pairs }))
      .filter(({ pairs }) => pairs > 0);
  const nearestTo = (rating: number): number => {
    const distances = ratings.map((each) => Math.abs(each - rating));
    return distances.indexOf(Math.min(...distances)) + 1;
  };
  const [low, high] = [ratingOf(1) - OVERHANG, ratingOf(ratings.length) + OVERHANG];
  const guess = medianRating(matches.flatMap(observed), low, high);
  const level = nearestTo(guess);

  const direct = matches.filter((match) => match.level === level);
  const pentanomial = pentanomialOf((cell) => sumOver(direct, (match) => match.pentanomial[cell]));
  const lead =
    guess < ratingOf(1) || guess > ratingOf(ratings.length)
      ? trustedElo({ pentanomial })
      : undefined;
  if (lead !== undefined && level === ratings.length && lead.low > REACH)
    return { kind: "above", level, bound: ratingOf(level) + lead.low };
  if (lead !== undefined && level === 1 && lead.high < -REACH)
    return { kind: "below", level, bound: ratingOf(level) + lead.high };

  const near = matches
    .filter((match) => match.level === level || Math.abs(ratingOf(match.level) - guess) <= REACH)
    .flatMap(observed);
  const played = sumOver(near, ({ pairs }) => pairs);
  if (played < MIN_PAIRS)
    return {
      kind: "play",
      level,
      pairs: Math.max(PROBE_PAIRS, Math.min(played, MIN_PAIRS - played)),
    };

  const { rating, margin } = fit(near, low, high);
  if (margin <= wantedMargin) return { kind: "rated", level: nearestTo(rating), rating, margin };
  // Each match is a run, so avoid many small ones. But choose the level again before a long one.
  const missing = played * ((margin / wantedMargin) ** 2 - 1);
  const pairs = Math.ceil(Math.min(Math.max(missing, played / 10, PROBE_PAIRS), 2 * played));
  return { kind: "play", level, pairs };
}
