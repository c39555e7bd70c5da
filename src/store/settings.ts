// What a run was asked to do. This is a stored format: fields may be added, but keep their meaning.

import type { Limit } from "../engines/limit.js";
import type { Conditions } from "../game/referee.js";
import type { Order } from "../openings/order.js";
import type { Variant } from "../rules/variant.js";
import type { Sprt } from "../stats/sprt.js";

export type Format = "match" | "gauntlet" | "round-robin" | "knockout";

export interface PlaySettings extends Conditions {
  readonly kind: Format;
  readonly variant: Variant;
  /** For each pairing. */
  readonly pairs: number;
  /** The most sudden-death pairs that a level knockout tie gets. */
  readonly tieBreakPairs: number;
  readonly sprt: Sprt | null;
  /** For the engines that have none of their own. */
  readonly limit: Limit;
  readonly book: {
    readonly name: string;
    readonly hash: string;
    readonly size: number;
    readonly order: Order;
  };
  readonly seed: number;
  readonly concurrency: number;
  /** The version of damarena that began the run. */
  readonly version: string;
}

export interface ImportSettings {
  readonly kind: "import";
  readonly files: readonly string[];
}

export type RunSettings = PlaySettings | ImportSettings;

export function isPlayed(settings: RunSettings): settings is PlaySettings {
  return "book" in settings;
}
