// Measures how well openings separate strong engines from weak engines. Openings are grouped into
// bands by the advantage (the lead) that they give to one side.

import { sum, sumOver, Z_95, type Pentanomial } from "../../stats/counts.js";
import { NORMALIZED_SCALE } from "../../stats/elo-scale.js";
import { estimateElo } from "../../stats/elo.js";
import { kindOf, type PlayedPair } from "./record.js";

export interface Band {
  readonly leastLead: number;
  readonly mostLead: number;
  readonly pairs: number;
  readonly drawn: number;
  readonly oneSided: number;
  /**
   * The stronger engine's lead in normalized Elo. If this value doubles, a test needs only a
   * quarter of the games.
   */
  readonly nElo: number | null;
  /** Half the width of the 95% interval of `nElo`. */
  readonly margin: number | null;
}

const MAX_BANDS = 6;
/** With this many game pairs, a band's result is accurate to about 50 normalized Elo. */
const MIN_PAIRS = 100;

/** Judging an opening takes a search, so at most this many pairs are sampled. */
const MAX_PAIRS = 10_000;
/**
 * An engine counts as the stronger one only if it leads by this many standard deviations, so that luck
 * is not mistaken for strength.
 */
const CLEAR_LEAD = 3;

function forTheStronger(pairs: readonly PlayedPair[]): readonly PlayedPair[] {
  const lead = sumOver(pairs, ({ points }) => points - 2);
  const deviation = Math.sqrt(sumOver(pairs, ({ points }) => (points - 2) ** 2));
  if (Math.abs(lead) <= CLEAR_LEAD * deviation) return [];
  return lead > 0 ? pairs : pairs.map((pair) => ({ ...pair, points: 4 - pair.points }));
}

/**
 * Returns the game pairs of matches in which one engine is clearly stronger. Their `points` are the
 * points of the stronger engine.
 */
export function tellingPairs(pairings: readonly (readonly PlayedPair[])[]): PlayedPair[] {
  const pairs = pairings.flatMap(forTheStronger);
  const every = Math.ceil(pairs.length / MAX_PAIRS);
  return pairs.filter((_, index) => index % every === 0);
}

/**
 * Normalized Elo is a mean divided by a standard deviation, and both are uncertain. The results of
 * a lopsided match are far from normal, so their skewness and kurtosis count too.
 */
function marginOfNormalizedElo(netWins: readonly number[]): number {
  const mean = sum(netWins) / netWins.length;
  const moment = (power: number): number =>
    sumOver(netWins, (wins) => (wins - mean) ** power) / netWins.length;
  const ratio = mean / Math.sqrt(moment(2));
  const [skewness, kurtosis] = [moment(3) / moment(2) ** 1.5, moment(4) / moment(2) ** 2];
  const variance = 1 - skewness * ratio + ((kurtosis - 1) * ratio ** 2) / 4;
  return Z_95 * NORMALIZED_SCALE * Math.sqrt(variance / (2 * netWins.length));
}

function bandOf(pairs: readonly (PlayedPair & { readonly lead: number })[]): Band {
  const counting = (fits: (pair: PlayedPair) => boolean): number =>
    sumOver(pairs, (pair) => Number(fits(pair)));
  const scoring = (points: number): number => counting((pair) => pair.points === points);
  const pentanomial: Pentanomial = [scoring(0), scoring(1), scoring(2), scoring(3), scoring(4)];
  const estimate = estimateElo({ pentanomial });
  const nElo = estimate?.reliable === true ? estimate.nElo : null;
  return {
    leastLead: pairs[0]?.lead ?? 0,
    mostLead: pairs.at(-1)?.lead ?? 0,
    pairs: pairs.length,
    drawn: counting((pair) => kindOf(pair) === "drawn"),
    oneSided: counting((pair) => kindOf(pair) === "oneSided"),
    nElo,
    margin: nElo === null ? null : marginOfNormalizedElo(pairs.map(({ points }) => points - 2)),
  };
}

/**
 * Sorts the game pairs by their opening's advantage, and splits them into groups (bands) of about
 * equal size. Pairs with the same advantage stay in the same band.
 */
export function bandsOf(played: readonly PlayedPair[], leads: ReadonlyMap<string, number>): Band[] {
  const pairs = played
    .map((pair) => ({ ...pair, lead: leads.get(pair.opening) ?? 0 }))
    .toSorted((a, b) => a.lead - b.lead);
  const count = Math.min(Math.max(Math.floor(pairs.length / MIN_PAIRS), 1), MAX_BANDS);
  const bands: Band[] = [];
  for (let first = 0; first < pairs.length;) {
    let end = first + Math.ceil((pairs.length - first) / Math.max(count - bands.length, 1));
    while (end < pairs.length && pairs[end]?.lead === pairs[end - 1]?.lead) end++;
    bands.push(bandOf(pairs.slice(first, end)));
    first = end;
  }
  return bands;
}
