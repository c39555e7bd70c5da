// Every format of play. To add one, write a `Format` in a file of its own, and list it here.

import {
  isPlayed,
  type FormatName,
  type PlaySettings,
  type RunSettings,
} from "../store/settings.js";
import type { Format } from "./format.js";
import { gauntlet } from "./gauntlet.js";
import { knockout } from "./knockout.js";
import { match } from "./match.js";
import { roundRobin } from "./round-robin.js";
import { berger } from "./rounds/berger.js";
import { swiss } from "./rounds/swiss.js";
import { selfPlay } from "./selfplay.js";
import { spsaTuning } from "./spsa.js";

/** The key is stored as a run's `kind`, so it must never change. */
const FORMATS = {
  match,
  gauntlet,
  "round-robin": roundRobin,
  berger,
  swiss,
  knockout,
  selfplay: selfPlay,
  spsa: spsaTuning,
};

// Adds the format names to the type of a stored run's `kind`. They are added from this side,
// because code in `store/` is not allowed to import from `formats/`.
declare module "../store/settings.js" {
  interface FormatNames extends Record<keyof typeof FORMATS, true> {}
}

// The library must export `FormatName` through this module. Otherwise its published types would
// lack the format names that are added above.
export type { FormatName };

export const DEFAULT_TOURNAMENT: FormatName = "round-robin";

export const TOURNAMENT_FORMATS = Object.keys(FORMATS)
  .filter((name): name is FormatName => name in FORMATS)
  .filter((name) => FORMATS[name].command === "tournament");

export function formatOf({ kind }: Pick<PlaySettings, "kind">): Format {
  return FORMATS[kind];
}

/** Whether a run has a meaningful score. A self-play run does not. */
export function isContested(settings: RunSettings): boolean {
  return isPlayed(settings) && formatOf(settings).playsItself !== true;
}

export function hasOnePairing(settings: RunSettings): boolean {
  return isPlayed(settings) && formatOf(settings).engines.most <= 2;
}
