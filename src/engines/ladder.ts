// The rating ladder: its levels as engines, and their measured ratings.

import { readFileSync } from "node:fs";
import type { Pentanomial } from "../stats/counts.js";
import { packageFile } from "../system/package.js";
import { readEngineFile } from "./definitions/engine-file.js";
import { playerFrom, type ResolvedEngine } from "./definitions/resolve.js";

/** `scripts/measure-ladder.ts` writes this file. */
export const LADDER_RATINGS_FILE = packageFile("engines/ladder/ratings.json");

export const LADDER_LEVELS = 20;

/** The book of all rated games. They have no adjudication, because engines' scores differ. */
export const LADDER_BOOK = "closed";

export interface RatedLevel {
  readonly level: number;
  /** The identity of the engine that was measured. */
  readonly identity: string;
  /** The rating in Elo. Level 1, which plays at random, is the anchor at 0. */
  readonly rating: number;
  /** Half the width of the rating's 95% interval, relative to level 1. */
  readonly margin: number;
  /** The level's results against the level below it, or `null` for level 1. */
  readonly pentanomial: Pentanomial | null;
}

/** Returns a level of the shipped ladder, even if the user has an engine called `ladder`. */
export function ladderLevel(level: number): ResolvedEngine {
  return playerFrom(readEngineFile(packageFile("engines/ladder.toml")), `level=${level}`);
}

/** Returns the measured levels in order, from level 1. */
export function ladderRatings(): RatedLevel[] {
  return JSON.parse(readFileSync(LADDER_RATINGS_FILE, "utf8"));
}
