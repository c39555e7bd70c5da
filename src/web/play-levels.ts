// The levels of the Play page, and their measured ratings on the ladder's scale.

import type { MoveLimit } from "../engines/engine.js";
import type { OptionValues } from "../engines/options.js";
import measured from "./play-ratings.json" with { type: "json" };

/** The playing levels, from a beginner who overlooks threats to full strength. */
export const LEVELS: readonly { readonly limit: MoveLimit; readonly options: OptionValues }[] = [
  { limit: { depth: 1 }, options: { noise: 250, threats: false } },
  { limit: { depth: 1 }, options: { noise: 100 } },
  { limit: { depth: 2 }, options: { noise: 60 } },
  { limit: { depth: 3 }, options: { noise: 30 } },
  { limit: { depth: 5 }, options: { noise: 15 } },
  { limit: { depth: 8 }, options: { noise: 6 } },
  { limit: { moveMs: 200 }, options: {} },
  { limit: { moveMs: 1500 }, options: {} },
];

/** A row of `play-ratings.json`, which `scripts/measure-play.ts` writes. */
export interface PlayRating {
  readonly engine: string;
  readonly level: number;
  /** A hash of how the level played when it was measured. A test checks that it still does. */
  readonly signature: string;
  /** For a level above the ladder, this is the lower bound of its rating, and `margin` is `null`. */
  readonly rating: number;
  readonly margin: number | null;
  readonly games: number;
}

export const PLAY_RATINGS: readonly PlayRating[] = measured;

/** Returns a text such as `about 1250` for each level of an engine, or `null` if it has no rating. */
export function ratingTexts(engine: string, ratings = PLAY_RATINGS): (string | null)[] {
  return LEVELS.map(({ limit }, index) => {
    const row = ratings.find((each) => each.engine === engine && each.level === index + 1);
    if (row === undefined) return null;
    // The margins are tens of Elo, so the last digit would mean nothing.
    const elo = 10 * Math.round(row.rating / 10);
    // A level with a time limit was measured at the speed of a slow device.
    return row.margin === null || limit.moveMs !== undefined ? `${elo} or more` : `about ${elo}`;
  });
}
