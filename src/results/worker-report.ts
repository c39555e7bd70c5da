// A queued run's results by worker, which reveal a worker with a bad build or an overloaded machine.

import { pentanomialOf, sampleOf, sum, sumOver, type Pentanomial } from "../stats/counts.js";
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
 * A worker is flagged if its score differs from the other workers' by more than this many standard
 * errors. That happens by chance once in 16,000 checks, so false alarms are rare even with many
 * workers.
 */
const DISAGREEMENT = 4;
const MIN_PAIRS = 20;

/**
 * Returns how many more points were scored on this worker than the pairing's mean predicts, and the
 * variance of that number.
 */
function surplusOf(own: Pentanomial, all: Pentanomial): { points: number; variance: number } {
  const { mean = 0, variance = 0 } = sampleOf({ pentanomial: all }) ?? {};
  // A pairing with only one game has no pairs, so there is no mean to compare with.
  if (sum(all) === 0) return { points: 0, variance: 0 };
  const pairs = sum(own);
  const points = sum(own.map((count, cell) => count * (cell / 4 - mean)));
  return { points, variance: variance * pairs * (1 - pairs / sum(all)) };
}

export function workerReports(tallies: readonly Tally[]): WorkerReport[] {
  const shares = tallies.flatMap(({ workers = [], pentanomial: all }) =>
    workers.map((worker) => ({ ...worker, ...surplusOf(worker.pentanomial, all) })),
  );
  const allPairs = sumOver(tallies, ({ pentanomial }) => sum(pentanomial));
  return [...new Set(shares.map(({ name }) => name))].toSorted().map((name) => {
    const own = shares.filter((share) => share.name === name);
    const pentanomial = pentanomialOf((cell) => sumOver(own, (share) => share.pentanomial[cell]));
    const pairs = sum(pentanomial);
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
