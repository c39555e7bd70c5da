// How the games of a run are played. These are stored with the run, so fields keep their meaning.

import type { Limit } from "../engines/limit.js";
import type { Variant } from "../rules/variant.js";
import type { AdjudicationRules } from "./adjudication.js";

/** What the referee enforces. */
export interface Conditions {
  readonly timeMarginMs: number;
  /** How long a move may take where no clock says so. */
  readonly hangMs: number;
  readonly adjudication: AdjudicationRules;
}

export interface GameSettings extends Conditions {
  readonly variant: Variant;
  /** Whether `hangMs` also ends a search on the game's own thread. Stored runs that lack this let it go on. */
  readonly interruptsHangs?: boolean;
  /** For the engines that have none of their own. */
  readonly limit: Limit;
  /** The longest wait for an engine to be ready. */
  readonly startupMs: number;
  /** Self-play only: random moves after the book's, chosen afresh for each game. */
  readonly randomPlies?: number;
}
