// Significance tests on independent samples, such as game pairs, and a multiple-testing correction.

import { squaresOf, sum, sumOver, totalOf } from "./counts.js";
import { normalProbability } from "./elo.js";

/** A two-sided p-value, and the smallest p-value that is possible with samples of this size. */
export interface Significance {
  readonly p: number;
  readonly least: number;
}

/** The number of samples with each of the values -2, -1, 0, 1 and 2. */
export type Differences = [number, number, number, number, number];

/** Above this number of samples, the normal approximation replaces the exact test. */
const MAX_EXACT = 100;

export function noDifferences(): Differences {
  return [0, 0, 0, 0, 0];
}

export function addDifference(counts: Differences, value: number, samples = 1): void {
  counts[value + 2] = (counts[value + 2] ?? 0) + samples;
}

function normalP(deviation: number, variance: number): number {
  return variance > 0 ? 2 * normalProbability(-Math.abs(deviation) / Math.sqrt(variance)) : 1;
}

/** Returns the probability of each number of heads in `tosses` tosses of a fair coin. */
function coinTosses(tosses: number): number[] {
  const chances = [2 ** -tosses];
  for (let heads = 1; heads <= tosses; heads++)
    chances.push(((chances[heads - 1] ?? 0) * (tosses - heads + 1)) / heads);
  return chances;
}

/**
 * The sign-flip permutation test. Its null hypothesis is that each sample is equally likely to have
 * either sign.
 */
export function signFlipTest(counts: Differences): Significance {
  const [ones, twos] = [counts[1] + counts[3], counts[0] + counts[4]];
  const total = Math.abs(totalOf(counts));
  const least = Math.min(1, 2 ** (1 - ones - twos));
  if (total === 0) return { p: 1, least };
  // Possible totals are at least 2 apart, so subtracting 1 is the continuity correction.
  if (ones + twos > MAX_EXACT) return { p: normalP(total - 1, ones + 4 * twos), least };

  let tail = 0;
  const byTwos = coinTosses(twos);
  for (const [up, chance] of coinTosses(ones).entries()) {
    for (const [upTwo, other] of byTwos.entries())
      if (2 * up - ones + 2 * (2 * upTwo - twos) >= total) tail += chance * other;
  }
  return { p: Math.min(1, 2 * tail), least };
}

/** The p-value for the mean of `part`, under the hypothesis that it is a random subset of `all`. */
export function partTest(part: Differences, all: Differences): number {
  const [size, whole] = [sum(part), sum(all)];
  if (size === whole) return 1;
  const mean = totalOf(all) / whole;
  const variance = (squaresOf(all) - whole * mean ** 2) / (whole - 1);
  return normalP(totalOf(part) - size * mean, variance * size * (1 - size / whole));
}

export interface Observations {
  readonly sum: number;
  readonly count: number;
}

/**
 * A group of correlated observations, summed separately for the two kinds that are compared.
 * `samples` is the number of clusters that have exactly these values.
 */
export interface Cluster {
  readonly one: Observations;
  readonly other: Observations;
  readonly samples: number;
}

export function pooled(clusters: readonly Cluster[], kind: "one" | "other"): Observations {
  return {
    sum: sumOver(clusters, (cluster) => cluster.samples * cluster[kind].sum),
    count: sumOver(clusters, (cluster) => cluster.samples * cluster[kind].count),
  };
}

/** The p-value for a difference in the means of `one` and `other` (cluster-robust score test). */
export function contrastTest(clusters: readonly Cluster[]): number {
  const [ones, others] = [pooled(clusters, "one"), pooled(clusters, "other")];
  if (ones.count === 0 || others.count === 0) return 1;
  const mean = (ones.sum + others.sum) / (ones.count + others.count);
  const share = ones.count / (ones.count + others.count);
  const excess = (seen: Observations): number => seen.sum - mean * seen.count;
  const variance = sumOver(
    clusters,
    ({ one, other, samples }) => samples * ((1 - share) * excess(one) - share * excess(other)) ** 2,
  );
  return normalP(excess(ones), variance);
}

/**
 * Returns the factor by which to multiply each p-value, so that the probability of any false
 * positive is at most `risk`. This is Tarone's variant of the Bonferroni correction, which ignores
 * tests that have too few samples ever to be significant.
 */
export function testsThatCount(leastPs: readonly number[], risk: number): number {
  const sorted = leastPs.filter((least) => least <= risk).toSorted((a, b) => a - b);
  let tests = 1;
  while ((sorted[tests] ?? Infinity) <= risk / tests) tests++;
  return tests;
}
