// Rating lists. A finite rating exists only among players who have all, through each other, taken
// points from one another. Perfect scorers get a one-sided figure, and other groups stay apart.

import { FEWEST_UNUSUAL, sumOver, type Bound } from "./counts.js";
import { scoreOfElo } from "./elo-scale.js";
import { bisect } from "./likelihood.js";
import { fitRatings, ratingMargins, type Results } from "./rating-fit.js";

export interface Rating {
  readonly player: number;
  /** `null` for a perfect scorer whose opponents give it nothing to be measured by. */
  readonly elo: number | null;
  /** Of the 95% interval. `null` for a one-sided figure, and where no results differ. */
  readonly margin: number | null;
  /** False when too few of the player's results differ for the margin to be trusted. */
  readonly reliable: boolean;
  readonly bound: Bound | null;
  readonly games: number;
  readonly points: number;
}

export interface RatingGroup {
  /** Best first. */
  readonly ratings: readonly Rating[];
  /** What the margins are relative to. */
  readonly relativeTo: "anchor" | "mean";
}

/** For each player, its results from its own view. */
type Records = Map<number, Results[]>;

interface Sweep {
  readonly player: number;
  readonly bound: Bound;
  /** Against those who were still in the field when it was taken out. */
  readonly results: readonly Results[];
}

const WIDEST_GAP = 10_000;

function recordsOf(all: readonly Results[]): Records {
  const records: Records = new Map();
  for (const results of all.filter(({ count }) => count > 0)) {
    const { first, second, games, points } = results;
    const reversed = { ...results, first: second, second: first, points: games - points };
    for (const own of first === second ? [results] : [results, reversed]) {
      if (!records.has(own.first)) records.set(own.first, []);
      records.get(own.first)?.push(own);
    }
  }
  return records;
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

/** Takes perfect scorers out of `field`. Those with few opponents go first, so that the hub of a gauntlet stays. */
function takeSweeps(field: Set<number>, records: Records, anchor: number | undefined): Sweep[] {
  const rank = (player: number): number =>
    player === anchor ? Infinity : new Set(records.get(player)?.map(({ second }) => second)).size;
  const order = [...field]
    .map((player) => ({ player, rank: rank(player) }))
    .toSorted((a, b) => a.rank - b.rank);
  const sweeps: Sweep[] = [];
  for (let before = -1; before < sweeps.length;) {
    before = sweeps.length;
    for (const { player } of order) {
      const sweep = field.has(player)
        ? sweepOf(player, within(field, records.get(player)))
        : undefined;
      if (sweep === undefined) continue;
      field.delete(player);
      sweeps.push(sweep);
    }
  }
  return sweeps;
}

/** The sets of players who can all be reached from each other by points taken. */
function connectedGroups(field: ReadonlySet<number>, records: Records): Set<number>[] {
  const left = new Set(field);
  const reach = (from: number, passes: (results: Results) => boolean): Set<number> => {
    const reached = new Set([from]);
    for (const player of reached) {
      for (const { second } of within(left, records.get(player)).filter(passes))
        reached.add(second);
    }
    return reached;
  };

  const groups: Set<number>[] = [];
  for (const player of left) {
    const above = reach(player, ({ points, games }) => points < games);
    const group = new Set(
      [...reach(player, ({ points }) => points > 0)].filter((other) => above.has(other)),
    );
    for (const member of group) left.delete(member);
    groups.push(group);
  }
  return groups;
}

function unrated(player: number, records: Records): Rating {
  const results = records.get(player) ?? [];
  const alike = new Map<number, number>();
  for (const { points, games, count } of results) {
    alike.set(points / games, (alike.get(points / games) ?? 0) + count);
  }
  return {
    player,
    elo: null,
    margin: null,
    reliable:
      sumOver(results, ({ count }) => count) - Math.max(...alike.values()) >= FEWEST_UNUSUAL,
    bound: null,
    games: sumOver(results, ({ count, games }) => count * games),
    points: sumOver(results, ({ count, points }) => count * points),
  };
}

function rateGroup(
  group: ReadonlySet<number>,
  records: Records,
  anchor: number | undefined,
): Map<number, Rating> {
  const places = new Map([...group].map((player, place) => [player, place]));
  const inside = [...group]
    .flatMap((player) => within(group, records.get(player)))
    .filter(({ first, second }) => first < second)
    .map((results) => ({
      ...results,
      first: places.get(results.first) ?? 0,
      second: places.get(results.second) ?? 0,
    }));
  const elos = fitRatings(group.size, inside);
  const margins = ratingMargins(
    elos,
    inside,
    anchor === undefined ? undefined : places.get(anchor),
  );

  return new Map(
    [...places].map(([player, place]): [number, Rating] => {
      const margin = margins[place] ?? 0;
      const known = player === anchor || margin > 1e-6;
      return [
        player,
        { ...unrated(player, records), elo: elos[place] ?? 0, margin: known ? margin : null },
      ];
    }),
  );
}

/** The rating at which the sweep is as likely as not, if a win has the square of the expected score for its chance. */
function sweepRating({ bound, results }: Sweep, group: ReadonlyMap<number, Rating>): number | null {
  // An opponent that is bounded on the other side says nothing about this one.
  const met = results.flatMap(({ second, count, games }) => {
    const { elo = null, bound: itsBound = null } = group.get(second) ?? {};
    return elo === null || (itsBound ?? bound) !== bound ? [] : [{ elo, games: count * games }];
  });
  if (met.length === 0) return null;
  const sign = bound === "atLeast" ? 1 : -1;
  const logChance = (lead: number): number =>
    sumOver(met, ({ elo, games }) => 2 * games * Math.log(scoreOfElo(lead - sign * elo)));
  return sign * bisect(-WIDEST_GAP, WIDEST_GAP, (lead) => logChance(lead) < -Math.LN2);
}

function ranked(group: ReadonlyMap<number, Rating>, anchor: number | undefined): RatingGroup {
  const anchored = anchor === undefined ? undefined : group.get(anchor);
  const zero = anchored?.elo ?? 0;
  const place = ({ elo, bound }: Rating): number =>
    elo ?? (bound === "atLeast" ? WIDEST_GAP : -WIDEST_GAP);
  return {
    ratings: [...group.values()]
      .map((rating) => ({ ...rating, elo: rating.elo === null ? null : rating.elo - zero }))
      .toSorted((a, b) => place(b) - place(a)),
    relativeTo: anchored?.bound === null ? "anchor" : "mean",
  };
}

/** The largest group first. The anchor is rated 0; in the other groups the mean of the finite ratings is. */
export function ratingGroups(all: readonly Results[], anchor?: number): RatingGroup[] {
  const records = recordsOf(all);
  const field = new Set(records.keys());
  const sweeps = takeSweeps(field, records, anchor);
  const groups = connectedGroups(field, records).map((group) => rateGroup(group, records, anchor));
  groups.sort((a, b) => b.size - a.size);

  for (const sweep of sweeps.toReversed()) {
    const { player, bound, results } = sweep;
    const home = groups.find((group) => results.some(({ second }) => group.has(second)));
    home?.set(player, { ...unrated(player, records), elo: sweepRating(sweep, home), bound });
  }
  return groups.map((group) => ranked(group, anchor));
}
