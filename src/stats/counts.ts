// Counts of results, from the first engine's point of view. A game scores 1, 1/2 or 0.

import { InputError } from "../system/errors.js";

/** The number of game pairs with each total score: 0, 1/2, 1, 3/2 and 2 points. */
export type Pentanomial = readonly [number, number, number, number, number];

/** Counts of game pairs, or of single games if the games were not played in pairs. */
export type Counts =
  | { readonly pentanomial: Pentanomial }
  | { readonly wins: number; readonly draws: number; readonly losses: number };

/** The half-width of a 95% interval, in standard errors. */
export const Z_95 = 1.959963984540054;

export type Bound = "atLeast" | "atMost";

/** The significance level of a one-sided confidence bound. */
export const BOUND_RISK = 0.05;

/** The variance is trusted only if at least this many results differ from the commonest result. */
export const MIN_UNUSUAL_RESULTS = 10;

/** A result that has not occurred yet gets this small count, so that its probability is not 0. */
const EMPTY_CELL = 0.001;

export interface Cell {
  readonly score: number;
  readonly count: number;
  readonly share: number;
}

export interface Sample {
  readonly cells: readonly Cell[];
  readonly size: number;
  readonly gamesEach: number;
  readonly mean: number;
  readonly variance: number;
}

/** Returns the count of each possible result, from the worst result to the best. */
export function cellCounts(counts: Counts): readonly number[] {
  const paired = "pentanomial" in counts;
  const cells = paired ? counts.pentanomial : [counts.losses, counts.draws, counts.wins];
  if (cells.length !== (paired ? 5 : 3) || !cells.every((n) => Number.isSafeInteger(n) && n >= 0)) {
    throw new InputError(
      "counts are five whole numbers of pairs, or three of games, none negative",
    );
  }
  return cells;
}

export function sumOver<T>(items: readonly T[], term: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += term(item);
  return total;
}

export function sum(values: readonly number[]): number {
  return sumOver(values, (value) => value);
}

/** Groups the items by key, in order of first appearance. Node 20 lacks `Map.groupBy`. */
export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.get(key)?.push(item) === undefined) groups.set(key, [item]);
  }
  return groups;
}

export function pentanomialOf(count: (cell: 0 | 1 | 2 | 3 | 4) => number): Pentanomial {
  return [count(0), count(1), count(2), count(3), count(4)];
}

/** The wins minus the losses in these pairs. */
export function totalOf([bothLost, oneLost, , oneWon, bothWon]: Pentanomial): number {
  return 2 * (bothWon - bothLost) + oneWon - oneLost;
}

/** The sum over these pairs of the square of each pair's wins minus losses. */
export function squaresOf([bothLost, oneLost, , oneWon, bothWon]: Pentanomial): number {
  return 4 * (bothLost + bothWon) + oneLost + oneWon;
}

export function sampleOf(counts: Counts): Sample | undefined {
  const observed = cellCounts(counts);
  if (observed.every((count) => count === 0)) return undefined;

  const filled = observed.map((count) => (count === 0 ? EMPTY_CELL : count));
  const size = sum(filled);
  const last = filled.length - 1;
  const cells = filled.map((count, index) => ({ score: index / last, count, share: count / size }));
  const mean = sumOver(cells, ({ share, score }) => share * score);
  const variance = sumOver(cells, ({ share, score }) => share * (score - mean) ** 2);
  return { cells, size, gamesEach: last / 2, mean, variance };
}
