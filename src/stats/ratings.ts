// Rating lists. Finite ratings exist only within a strongly connected group, in which a chain of
// "scored against" leads from each player to every other. Each group is rated separately. A player
// who won or lost every game (a perfect score, or sweep) gets a one-sided bound.

import { BOUND_RISK, groupBy, MIN_UNUSUAL_RESULTS, sum, sumOver, type Bound } from "./counts.js";
import { scoreOfElo } from "./elo-scale.js";
import { bisect } from "./likelihood.js";
import { chancesAmong, type Chance } from "./rating-chances.js";
import { fitRatings, meetingsOf, type Results } from "./rating-fit.js";
import { ratingMargins } from "./rating-margins.js";

export interface RatingEstimate {
  /**
   * The rating, or a one-sided 95% bound if `bound` is set. It is `null` for a player with a
   * perfect score whose opponents have no usable rating.
   */
  readonly elo: number | null;
  /** Half the width of the 95% interval. `null` for a bound, or for a player alone in its group. */
  readonly margin: number | null;
  /** False if the player's results vary too little for the margin to be trusted. */
  readonly reliable: boolean;
  readonly bound: Bound | null;
  readonly games: number;
  readonly points: number;
}

export interface Rating extends RatingEstimate {
  readonly player: number;
}

export interface RatingGroup {
  /** The ratings, from highest to lowest. */
  readonly ratings: readonly Rating[];
  readonly relativeTo: "anchor" | "mean";
  /**
   * Returns the probability that each given player is stronger than each earlier one in the list,
   * or `null` for a player with a perfect score. The cost is quadratic in the number of players.
   */
  readonly chances: (players: readonly number[]) => (Chance | null)[][];
}

/** Each player's results, from that player's point of view. */
type Records = Map<number, Results[]>;

interface Sweep {
  readonly player: number;
  readonly bound: Bound;
  /** The player's results against the opponents that remained when `takeSweeps` removed it. */
  readonly results: readonly Results[];
}

/** A strongly connected group, and the perfect scorers who are listed with it. */
interface Part {
  readonly core: ReadonlySet<number>;
  readonly sweeps: Sweep[];
}

interface Placed {
  readonly rating: Rating;
  /** The best guess at the rating, which orders the list. */
  readonly guess: number;
}

const MAX_ELO_GAP = 10_000;

function recordsOf(all: readonly Results[]): Records {
  const fromBothSides: Results[] = [];
  for (const results of all.filter(({ count }) => count > 0)) {
    const { first, second, games, points } = results;
    fromBothSides.push(results);
    if (first !== second)
      fromBothSides.push({ ...results, first: second, second: first, points: games - points });
  }
  return groupBy(fromBothSides, ({ first }) => first);
}

function within(field: ReadonlySet<number>, results: readonly Results[] = []): Results[] {
  return results.filter(({ first, second }) => first !== second && field.has(second));
}

function sweepOf(player: number, results: readonly Results[]): Sweep | undefined {
  if (results.length === 0) return undefined;
  if (results.every(({ points, games }) => points === games))
    return { player, bound: "atLeast", results };
  return results.every(({ points }) => points === 0)
    ? { player, bound: "atMost", results }
    : undefined;
}

/**
 * Removes the players with perfect scores from `field`. Those with few opponents are removed first,
 * so that the engine that plays everyone in a gauntlet remains.
 */
function takeSweeps(field: Set<number>, records: Records, anchor: number | undefined): Sweep[] {
  const rank = (player: number): number =>
    player === anchor ? Infinity : new Set(records.get(player)?.map(({ second }) => second)).size;
  const order = [...field]
    .map((player) => ({ player, rank: rank(player) }))
    .toSorted((a, b) => a.rank - b.rank);
  const sweeps: Sweep[] = [];
  // A player needs to be checked again only after one of its opponents has been removed.
  const unchecked = new Set(field);
  while (unchecked.size > 0) {
    for (const { player } of order) {
      if (!unchecked.delete(player)) continue;
      const sweep = sweepOf(player, within(field, records.get(player)));
      if (sweep === undefined) continue;
      field.delete(player);
      sweeps.push(sweep);
      for (const { second } of sweep.results) unchecked.add(second);
    }
  }
  return sweeps;
}

/** The players in the post-order of a depth-first search along "scored against". */
function finishingOrder(field: ReadonlySet<number>, records: Records): number[] {
  const unseen = new Set(field);
  const finished: number[] = [];
  const visit = (player: number): { player: number; untried: Results[] } => {
    unseen.delete(player);
    return { player, untried: (records.get(player) ?? []).filter(({ points }) => points > 0) };
  };
  for (const root of unseen) {
    const path = [visit(root)];
    for (let last; (last = path.at(-1)) !== undefined;) {
      const next = last.untried.pop()?.second;
      if (next === undefined) {
        finished.push(last.player);
        path.pop();
      } else if (unseen.has(next)) path.push(visit(next));
    }
  }
  return finished;
}

/** The strongly connected components of the graph of "scored against", by Kosaraju's algorithm. */
function connectedGroups(field: ReadonlySet<number>, records: Records): Set<number>[] {
  const left = new Set(field);
  const groups: Set<number>[] = [];
  for (const root of finishingOrder(field, records).toReversed()) {
    if (!left.delete(root)) continue;
    const group = new Set([root]);
    for (const player of group) {
      for (const { second, points, games } of records.get(player) ?? []) {
        if (points < games && left.delete(second)) group.add(second);
      }
    }
    groups.push(group);
  }
  const lowest = (group: ReadonlySet<number>): number =>
    [...group].reduce((a, b) => Math.min(a, b));
  return groups.toSorted((a, b) => b.size - a.size || lowest(a) - lowest(b));
}

/** Whether the results vary enough to estimate their variance. */
function isVaried(results: readonly Results[]): boolean {
  const byScore = groupBy(results, ({ points, games }) => points / games);
  const counts = [...byScore.values()].map((alike) => sumOver(alike, ({ count }) => count));
  return sum(counts) - Math.max(0, ...counts) >= MIN_UNUSUAL_RESULTS;
}

function unrated(player: number, records: Records): Rating {
  const results = records.get(player) ?? [];
  return {
    player,
    elo: null,
    margin: null,
    reliable: false,
    bound: null,
    games: sumOver(results, ({ count, games }) => count * games),
    points: sumOver(results, ({ count, points }) => count * points),
  };
}

function rateGroup(
  group: ReadonlySet<number>,
  records: Records,
  anchor: number | undefined,
): { placed: Map<number, Placed>; chances: RatingGroup["chances"] } {
  const places = new Map([...group].map((player, place) => [player, place]));
  const inside = [...group]
    .flatMap((player) => within(group, records.get(player)))
    .filter(({ first, second }) => first < second)
    .map((results) => ({
      ...results,
      first: places.get(results.first) ?? 0,
      second: places.get(results.second) ?? 0,
    }));
  const meetings = meetingsOf(group.size, inside);
  const elos = fitRatings(meetings);
  const anchorPlace = anchor === undefined ? undefined : places.get(anchor);
  const { margins, noise } = ratingMargins(meetings, elos, anchorPlace);
  const varied = [...group].map((player) => isVaried(within(group, records.get(player))));
  const anchorIsKnown = anchorPlace === undefined || varied[anchorPlace] === true;

  const placed = new Map(
    [...places].map(([player, place]): [number, Placed] => {
      const { margin = 0, measured = false } = margins[place] ?? {};
      const elo = elos[place] ?? 0;
      const rating = {
        ...unrated(player, records),
        elo,
        margin: player === anchor || group.size > 1 ? margin : null,
        reliable: measured && anchorIsKnown && varied[place] === true,
      };
      return [player, { rating, guess: elo }];
    }),
  );
  const fit = { meetings, places, elos, noise, varied };
  return { placed, chances: (players) => chancesAmong(fit, players) };
}

/**
 * The rating at which a perfect score against these opponents has probability `chance`. The
 * probability of one win is taken to be the expected score raised to `power`.
 */
function ratingWithChance(
  met: readonly { readonly elo: number; readonly games: number }[],
  sign: number,
  { chance, power }: { chance: number; power: number },
): number {
  const logChance = (lead: number): number =>
    sumOver(met, ({ elo, games }) => power * games * Math.log(scoreOfElo(lead - sign * elo)));
  return sign * bisect(-MAX_ELO_GAP, MAX_ELO_GAP, (lead) => logChance(lead) < Math.log(chance));
}

/**
 * Gives a one-sided bound for a player with a perfect score. The bound holds at any draw rate,
 * because the probability of a win is at most the expected score. For each opponent, it uses the
 * end of the 95% interval that gives the weaker bound. The bound may be lower than the rating of a
 * beaten opponent, so the list is ordered by the estimate of the program Ordo instead: the rating
 * at which the perfect score has a probability of 50%.
 */
function rateSweep(
  { player, bound, results }: Sweep,
  group: ReadonlyMap<number, Placed>,
  records: Records,
): Placed {
  const sign = bound === "atLeast" ? 1 : -1;
  // An opponent that has only an upper bound cannot support a lower bound, and vice versa.
  const met = results.flatMap(({ second, count, games }) => {
    const { rating, guess = 0 } = group.get(second) ?? {};
    if (rating === undefined || rating.elo === null || (rating.bound ?? bound) !== bound) return [];
    return [{ elo: rating.elo - sign * (rating.margin ?? 0), guess, games: count * games }];
  });
  const rating = { ...unrated(player, records), bound };
  if (met.length === 0) return { rating, guess: sign * MAX_ELO_GAP };
  const guesses = met.map(({ guess, games }) => ({ elo: guess, games }));
  return {
    rating: { ...rating, elo: ratingWithChance(met, sign, { chance: BOUND_RISK, power: 1 }) },
    guess: ratingWithChance(guesses, sign, { chance: 0.5, power: 2 }),
  };
}

/**
 * An anchor with a perfect score has no finite rating. If it met only this group, returns its most
 * frequent opponent, from which the margins are measured instead.
 */
function standInFor(sweep: Sweep | undefined, group: ReadonlySet<number>): number | undefined {
  if (sweep === undefined || !sweep.results.every(({ second }) => group.has(second)))
    return undefined;
  return sweep.results.toSorted((a, b) => b.count * b.games - a.count * a.games)[0]?.second;
}

/** If the anchor has a perfect score, every rating relative to it is only a one-sided bound. */
function relativeTo(anchor: Rating, rating: Rating): Rating {
  if (anchor.elo === null) return rating;
  if (anchor.bound === null)
    return { ...rating, elo: rating.elo === null ? null : rating.elo - anchor.elo };
  if (rating === anchor) return { ...rating, elo: 0, bound: null };
  if (rating.elo === null || rating.bound === anchor.bound) return { ...rating, elo: null };
  const [bound, sign] =
    anchor.bound === "atLeast" ? (["atMost", 1] as const) : (["atLeast", -1] as const);
  return {
    ...rating,
    elo: rating.elo + sign * (rating.margin ?? 0) - anchor.elo,
    margin: null,
    reliable: false,
    bound,
  };
}

function ranked(
  group: ReadonlyMap<number, Placed>,
  anchor: number | undefined,
): Omit<RatingGroup, "chances"> {
  const anchored = anchor === undefined ? undefined : group.get(anchor)?.rating;
  return {
    ratings: [...group.values()]
      .toSorted((a, b) => b.guess - a.guess || a.rating.player - b.rating.player)
      .map(({ rating }) => (anchored === undefined ? rating : relativeTo(anchored, rating))),
    relativeTo: anchored === undefined || anchored.elo === null ? "mean" : "anchor",
  };
}

/**
 * Splits the players into groups. A player with a perfect score joins the largest group that it
 * met, and is listed after the opponents that its bound is computed from.
 */
function partition(records: Records, anchor: number | undefined): Part[] {
  const field = new Set(records.keys());
  const sweeps = takeSweeps(field, records, anchor);
  const parts = connectedGroups(field, records).map((core): Part => ({ core, sweeps: [] }));
  const homes = new Map(
    parts.flatMap(({ core }, home) => [...core].map((id) => [id, home] as const)),
  );
  for (const sweep of sweeps.toReversed()) {
    const home = sweep.results.reduce(
      (largest, { second }) => Math.min(largest, homes.get(second) ?? Infinity),
      Infinity,
    );
    homes.set(sweep.player, home);
    parts[home]?.sweeps.push(sweep);
  }
  return parts;
}

/** Returns the members of each rating group without fitting ratings. Perfect scorers come last. */
export function groupMembers(all: readonly Results[], anchor?: number): number[][] {
  return partition(recordsOf(all), anchor).map(({ core, sweeps }) => [
    ...core,
    ...sweeps.map(({ player }) => player),
  ]);
}

/** Rates all groups, largest first. The anchor has 0. In other groups, finite ratings average 0. */
export function ratingGroups(all: readonly Results[], anchor?: number): RatingGroup[] {
  const records = recordsOf(all);
  const parts = partition(records, anchor);
  const anchorSweep = parts.flatMap(({ sweeps }) => sweeps).find(({ player }) => player === anchor);
  return parts.map(({ core, sweeps }) => {
    const { placed, chances } = rateGroup(core, records, standInFor(anchorSweep, core) ?? anchor);
    for (const sweep of sweeps) placed.set(sweep.player, rateSweep(sweep, placed, records));
    return { ...ranked(placed, anchor), chances };
  });
}
