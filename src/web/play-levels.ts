// The levels of the Play page, and their measured ratings on the ladder's scale.

import { readFileSync } from "node:fs";
import type { MoveLimit } from "../engines/engine.js";
import type { OptionValues } from "../engines/options.js";
import type { Player } from "../engines/player.js";
import type { LadderRating } from "../results/job-results.js";
import { contentHash } from "../system/content-hash.js";
import { packageFile } from "../system/package.js";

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

/** `scripts/measure-play.ts` writes this file. */
export const PLAY_RATINGS_FILE = packageFile("engines/ladder/play.json");

export interface PlayRating extends Pick<
  LadderRating,
  "engine" | "status" | "rating" | "margin" | "bound" | "games"
> {
  readonly level: number;
  /** The `levelVersion` that was measured. */
  readonly version: string;
}

/** A hash of everything that determines how an engine plays at a level. */
export function levelVersion({ identity }: Player, level: number): string {
  return contentHash(JSON.stringify([identity, LEVELS[level - 1]])).slice(0, 16);
}

export function playRatings(): PlayRating[] {
  return JSON.parse(readFileSync(PLAY_RATINGS_FILE, "utf8"));
}

/**
 * Returns a text such as `about 1250` for each of the engine's levels. It is `null` for a level
 * that has not been measured, or that has changed since.
 */
export function ratingTexts(player: Player, measured: readonly PlayRating[]): (string | null)[] {
  return LEVELS.map((_, index) => {
    const wanted = levelVersion(player, index + 1);
    const {
      status,
      rating = null,
      bound = null,
    } = measured.find(({ version }) => version === wanted) ?? {};
    // The margins are tens of Elo, so the last digit would mean nothing.
    const elo = 10 * Math.round((rating ?? bound ?? 0) / 10);
    return status === undefined ? null : `${status === "rated" ? "about" : status} ${elo}`;
  });
}
