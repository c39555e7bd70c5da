// Decides whether fitted ratings are informative. After only a few games most players have won or
// lost every game, and the fit gives only bounds such as "at most +852".

import type { RatingEstimate } from "./ratings.js";

/** Returns a rating's 95% interval. Its width is zero for a player who is alone in its group. */
function intervalOf({ elo, margin, bound }: RatingEstimate): readonly [number, number] {
  if (elo === null) return [-Infinity, Infinity];
  if (bound === null) return [elo - (margin ?? 0), elo + (margin ?? 0)];
  return bound === "atLeast" ? [elo, Infinity] : [-Infinity, elo];
}

function clearlyPlaced(group: readonly RatingEstimate[]): number {
  const intervals = group.map(intervalOf);
  const highestLow = intervals.reduce((most, [low]) => Math.max(most, low), -Infinity);
  const lowestHigh = intervals.reduce((least, [, high]) => Math.min(least, high), Infinity);
  return intervals.filter(([low, high]) => high < highestLow || low > lowestHigh).length;
}

/** True if any margin is reliable, or most players have a margin or differ clearly from another. */
export function isInformative(
  groups: readonly { readonly ratings: readonly RatingEstimate[] }[],
): boolean {
  const all = groups.flatMap(({ ratings }) => ratings);
  const placed = groups.reduce((sum, { ratings }) => sum + clearlyPlaced(ratings), 0);
  const measured = all.filter(({ margin }) => margin !== null).length;
  return all.some(({ reliable }) => reliable) || Math.max(measured, placed) > all.length / 2;
}

/**
 * Returns a function that tells whether a rating is a one-sided bound that is too weak to rank its
 * player above or below any other player.
 */
export function emptyBoundsIn(
  group: readonly RatingEstimate[],
): (rating: RatingEstimate) => boolean {
  const finite = group.flatMap(({ elo, bound }) => (bound === null ? (elo ?? []) : []));
  const highest = finite.reduce((most, elo) => Math.max(most, elo), -Infinity);
  const lowest = finite.reduce((least, elo) => Math.min(least, elo), Infinity);
  return ({ elo, bound }) =>
    elo !== null &&
    finite.length > 0 &&
    ((bound === "atMost" && elo >= highest) || (bound === "atLeast" && elo <= lowest));
}
