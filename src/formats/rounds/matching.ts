// Pairs an even number of vertices (players) for each round, so that no two meet twice.

import blossom from "edmonds-blossom-fixed";
import { drawBelow } from "../../openings/seeds.js";

export type Matching = readonly number[];

/** The cost of pairing two vertices: a whole number, or `Infinity` if they may not be paired. */
export type Cost = (a: number, b: number) => number;

/** A value above every cost, but small enough that sums of it are exact. */
const CEILING = 2 ** 46;

/** The search tries up to `TRIES` matchings per round, with `SPARE_TRIES` retries in total. */
const TRIES = 4;
const SPARE_TRIES = 100;

/**
 * Returns the cheapest way to pair all vertices without repeating a pair from the `earlier` rounds,
 * or `undefined` if there is no way.
 */
export function cheapestMatching(
  size: number,
  earlier: readonly Matching[],
  cost: Cost,
): Matching | undefined {
  const edges: [number, number, number][] = [];
  for (let a = 0; a < size; a++) {
    const met = new Set(earlier.map((mates) => mates[a]));
    for (let b = a + 1; b < size; b++) {
      const price = met.has(b) ? Infinity : cost(a, b);
      if (price < Infinity) edges.push([a, b, CEILING - price]);
    }
  }
  const mates = blossom(edges, true);
  return mates.length === size && !mates.includes(-1) ? mates : undefined;
}

/** Searches for matchings that extend `earlier` to `rounds` rounds. It may miss a solution. */
function completion(
  size: number,
  earlier: readonly Matching[],
  rounds: number,
): Matching[] | undefined {
  let tries = rounds - earlier.length + SPARE_TRIES;
  const extend = (chosen: readonly Matching[]): Matching[] | undefined => {
    if (chosen.length === rounds) return chosen.slice(earlier.length);
    for (let attempt = 0; attempt < TRIES && tries > 0; attempt++, tries--) {
      const salt = tries;
      const next = cheapestMatching(size, chosen, (a, b) =>
        drawBelow(4, salt, chosen.length, a, b),
      );
      if (next === undefined) return undefined;
      const found = extend([...chosen, next]);
      if (found !== undefined) return found;
    }
    return undefined;
  };
  return extend(earlier);
}

/**
 * Returns matchings for the remaining rounds. If the search fails, it is repeated from one round
 * earlier, and the later rounds of that solution are used.
 */
function reserve(
  size: number,
  earlier: readonly Matching[],
  rounds: number,
): Matching[] | undefined {
  const found = completion(size, earlier, rounds);
  if (found !== undefined || earlier.length === 0) return found;
  return reserve(size, earlier.slice(0, -1), rounds)?.slice(1);
}

/**
 * Returns the cheapest matching that still allows all later rounds to be paired. A search checks
 * that they can be paired, except in two cases where a theorem guarantees it. First, with at most
 * `size / 2` rounds, another round always exists (Dirac). Second, while each vertex has `size / 2`
 * opponents that it has not met, the remaining pairs can be split into rounds (proved for large
 * graphs by Csaba, Kühn, Lo, Osthus and Treglown).
 */
export function nextMatching(
  size: number,
  earlier: readonly Matching[],
  rounds: number,
  cost: Cost,
): Matching | undefined {
  const cheapest = cheapestMatching(size, earlier, cost);
  const safe = rounds <= size / 2 || size - 2 - earlier.length >= size / 2;
  const leavesRoom = (next: Matching | undefined): boolean =>
    next !== undefined && completion(size, [...earlier, next], rounds) !== undefined;
  if (safe || leavesRoom(cheapest)) return cheapest;

  for (let parted = size - 1; parted >= Math.max(0, size - 2 * TRIES); parted--) {
    const without: Cost = (a, b) =>
      (a === parted || b === parted) && cheapest?.[a] === b ? Infinity : cost(a, b);
    const other = cheapestMatching(size, earlier, without);
    if (leavesRoom(other)) return other;
  }
  return reserve(size, earlier, rounds)?.[0] ?? cheapest;
}
