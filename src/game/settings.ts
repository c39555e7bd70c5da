// How the games of a run are played. Runs store these settings, so never change a field's meaning.

import type { Limit } from "../engines/limit.js";
import type { Variant } from "../rules/variant.js";
import type { AdjudicationRules } from "./adjudication.js";

export interface Conditions {
  readonly timeMarginMs: number;
  /** The maximum time for a move when the limit has no clock. */
  readonly hangMs: number;
  readonly adjudication: AdjudicationRules;
}

export interface GameSettings extends Conditions {
  readonly variant: Variant;
  /** Whether `hangMs` also interrupts a search on the game's own thread. Older runs lack this. */
  readonly interruptsHangs?: boolean;
  /** The search limit for engines that do not define their own. */
  readonly limit: Limit;
  readonly startupMs: number;
  /** For self-play: the number of random plies after the opening. They differ in each game. */
  readonly randomPlies?: number;
}
