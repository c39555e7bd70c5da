// The filter of a game list, as stored in the URL. The URL of a game also holds the filter of the
// list from which the user opened that game.

import type { GameFilter } from "../../../store/finding/filter.js";
import { FILTERS, NEED_ENGINE } from "../../../store/finding/game-filters.js";

export type FilterName = keyof GameFilter;
export type Filter = Readonly<Partial<Record<FilterName, string>>>;

/** The label of each filter that has a control. */
export const FILTER_LABELS = {
  search: "Search names",
  engine: "Player",
  opponent: "Opponent",
  outcome: "Outcome",
  colour: "Colour",
  pairOutcome: "Pair of games",
  result: "Result",
  termination: "Termination",
  reason: "Ended by",
  variant: "Variant",
  opening: "Opening moves",
  fen: "Position reached",
  minPlies: "Fewest plies",
  maxPlies: "Most plies",
  since: "Since",
  until: "Until",
  forfeits: "Forfeits",
  uncounted: "Games not counted",
} satisfies Partial<Record<FilterName, string>>;

function isFilterName(name: string): name is FilterName {
  return Object.hasOwn(FILTERS, name);
}

export function filterIn(query: URLSearchParams): Filter {
  return Object.fromEntries(
    [...query].filter(([name, value]) => isFilterName(name) && value !== ""),
  );
}

export function wordsFor(filter: Filter): (readonly [FilterName, string])[] {
  return Object.entries(filter).flatMap(([name, value]) =>
    isFilterName(name) ? [[name, FILTERS[name].words(value)] as const] : [],
  );
}

/** Sets one filter. Clearing the player also clears the filters that depend on a player. */
export function changed(filter: Filter, name: FilterName, value: string): Filter {
  const unsided = Object.fromEntries(NEED_ENGINE.map((sided) => [sided, ""]));
  return { ...filter, ...(name === "engine" && value === "" && unsided), [name]: value };
}
