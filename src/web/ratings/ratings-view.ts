import { fitList, type RatingInput } from "../../results/rating-list.js";
import {
  RATING_HEADING,
  ratingNotes,
  ratingTables,
  type Offer,
} from "../../results/wording/ratings.js";
import type { Chance } from "../../stats/rating-chances.js";
import { versionsAmong, type EngineVersions } from "./versions.js";

export interface RatingRow {
  readonly name: string;
  readonly aliases: readonly string[];
  /** The rating group, numbered from 1. Ratings in different groups cannot be compared. */
  readonly group: number;
  /** The player's index in its group, from 0. */
  readonly place: number;
  /** The table cells, in the order of `heading`. */
  readonly cells: readonly string[];
  /**
   * The probability that this player is stronger than each higher-ranked player, indexed by
   * `place`. It is empty for players outside the top `mostCompared`.
   */
  readonly chances: readonly (number | null)[];
  /** The indexes in `chances` that are not reliable. */
  readonly doubtful: readonly number[];
}

export interface RatingsView {
  readonly heading: readonly string[];
  readonly rows: readonly RatingRow[];
  readonly notes: readonly (string | Offer)[];
  readonly engines: readonly EngineVersions[];
  /** The probability that one player is stronger than another is computed for this many top players. */
  readonly mostCompared: number;
}

const MAX_COMPARED = 500;
const STEPS = 10_000;

/** Rounds a probability to keep the response small, but never to exactly 0 or 1. */
function rounded(cell: Chance | null): number | null {
  return cell === null
    ? null
    : Math.min(Math.max(Math.round(cell.chance * STEPS), 1), STEPS - 1) / STEPS;
}

export interface RatingsTask {
  readonly input: RatingInput;
  readonly firstPlayed: ReadonlyMap<string, string>;
}

export function ratingsView({ input, firstPlayed }: RatingsTask): RatingsView {
  const { list, chances } = fitList(input);
  const ratings = list.informative ? list.ratings : [];
  const compared = chances.map((among) => among(MAX_COMPARED));
  const tableRows = ratingTables(list).flatMap((table) => [...table.entries()]);
  const rows = ratings.map(({ name, aliases, group }, index) => {
    const [place = 0, cells = []] = tableRows[index] ?? [];
    const against = compared[group - 1]?.[place] ?? [];
    const doubtful = against.flatMap((cell, other) => (cell?.reliable === false ? other : []));
    return { name, aliases, group, place, cells, chances: against.map(rounded), doubtful };
  });
  return {
    heading: RATING_HEADING,
    rows,
    notes: [...ratingNotes(list)],
    engines: versionsAmong(ratings, firstPlayed),
    mostCompared: MAX_COMPARED,
  };
}
