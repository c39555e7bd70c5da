// Matchings of an even number of vertices, in which no two meet twice.

import blossom from "edmonds-blossom-fixed";
import { drawBelow } from "../../openings/seeds.js";

/** For each vertex, its mate. */
export type Matching = readonly number[];

/** The cost of two vertices' meeting, or `Infinity` if they may not. It is a whole number. */
export type Cost = (a: number, b: number) => number;

/** Above every cost, and small enough for sums of it to stay exact. */
const CEILING = 2 ** 46;

/** In the search for later rounds, how many matchings are tried for each, and in all beyond one each. */
const TRIES = 4;
const SPARE_TRIES = 100;

/** The perfect matching of the least cost that repeats no pair of `earlier`, if there is one. */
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

/** Any matchings that would bring `earlier` to so many rounds. The search may miss them. */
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

/** What the search finds, or else the rest of the plan from which the last round had to be taken. */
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
 * The cheapest matching that leaves room for all the later rounds. While each vertex has half of the
 * others still to meet, the rest can be split into rounds (Csaba, Kühn, Lo, Osthus and Treglown proved
 * that for large graphs), and one more round can always be had (Dirac). Only beyond that is it checked.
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
