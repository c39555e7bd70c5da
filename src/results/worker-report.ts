// A queued run's results by worker, which reveal a worker with a bad build or an overloaded machine.

import { sampleOf, sumOver, type Pentanomial } from "../stats/counts.js";
import type { Tally } from "../store/tallies.js";

export interface WorkerReport {
  readonly name: string;
  /** The number of pairs. In an event of single games, each game counts as a pair with the same result twice. */
  readonly pairs: number;
  /** The counts summed over all pairings, each from its first engine's point of view. */
  readonly pentanomial: Pentanomial;
  readonly forfeitedPairs: number;
  /** The distance between this worker's score and the other workers', in standard errors. */
  readonly deviation: number | null;
  readonly disagrees: boolean;
}

/**
 * A worker is flagged if its score differs from the others' by this many standard errors. That
 * happens by chance once in 16,000 checks, which is rare enough for many workers.
 */
const DISAGREEMENT = 4;
const MIN_PAIRS = 20;

function pairsIn(pentanomial: Pentanomial): number {
  return sumOver(pentanomial, (pairs) => pairs);
}

/** Returns the points that a worker scored above the pairing's mean, and the variance of that number. */
function surplusOf(own: Pentanomial, all: Pentanomial): { points: number; variance: number } {
  const { mean = 0, variance = 0 } = sampleOf({ pentanomial: all }) ?? {};
  // A pairing with only one game has no pairs, so there is no mean to compare with.
  if (pairsIn(all) === 0) return { points: 0, variance: 0 };
  const pairs = pairsIn(own);
  const points = own.reduce((sum, count, cell) => sum + count * (cell / 4 - mean), 0);
  return { points, variance: variance * pairs * (1 - pairs / pairsIn(all)) };
}

export function workerReports(tallies: readonly Tally[]): WorkerReport[] {
  const shares = tallies.flatMap(({ workers = [], pentanomial: all }) =>
    workers.map((worker) => ({ ...worker, ...surplusOf(worker.pentanomial, all) })),
  );
  const allPairs = sumOver(tallies, ({ pentanomial }) => pairsIn(pentanomial));
  return [...new Set(shares.map(({ name }) => name))].toSorted().map((name) => {
    const own = shares.filter((share) => share.name === name);
    const cell = (index: 0 | 1 | 2 | 3 | 4): number =>
      sumOver(own, ({ pentanomial }) => pentanomial[index]);
    const pentanomial = [cell(0), cell(1), cell(2), cell(3), cell(4)] as const;
    const pairs = pairsIn(pentanomial);
    const variance = sumOver(own, (share) => share.variance);
    const comparable = Math.min(pairs, allPairs - pairs) >= MIN_PAIRS && variance > 0;
    const deviation = comparable
      ? sumOver(own, ({ points }) => points) / Math.sqrt(variance)
      : null;
    const forfeitedPairs = sumOver(own, (share) => share.forfeitedPairs);
    return {
      name,
      pairs,
      pentanomial,
      forfeitedPairs,
      deviation,
      disagrees: Math.abs(deviation ?? 0) > DISAGREEMENT,
    };
  });
}
