// The filter of a game list, as stored in the URL. A game's URL keeps the filter of the list that
// it came from.

import { isReason, REASONS } from "../../../game/ending.js";
import type { GameFilter } from "../../../store/finding/filter.js";
import { PAIR_WORDS } from "./pair-words.js";

export type FilterName = keyof GameFilter;
export type Filter = Readonly<Partial<Record<FilterName, string>>>;

/** A short description of each filter. */
const WORDS: Readonly<Record<FilterName, (value: string) => string>> = {
  engine: (name) => `of ${name}`,
  opponent: (name) => `against ${name}`,
  outcome: (outcome) => outcome,
  colour: (colour) => `with ${colour}`,
  pairOutcome: (pair) => `pairs: ${new Map(Object.entries(PAIR_WORDS)).get(pair) ?? pair}`,
  search: (words) => `names with ${words}`,
  pairing: (number) => `pairing ${number}`,
  result: (result) => `result ${result}`,
  termination: (kind) => `termination: ${kind}`,
  reason: (reason) => `ended by ${isReason(reason) ? REASONS[reason].words : reason}`,
  forfeits: () => "forfeits",
  opening: (moves) => `opening ${moves}`,
  fen: (fen) => `reaching ${fen}`,
  minPlies: (plies) => `at least ${plies} plies`,
  maxPlies: (plies) => `at most ${plies} plies`,
  since: (day) => `since ${day}`,
  until: (day) => `until ${day}`,
  uncounted: () => "with those not counted",
};

function isFilterName(name: string): name is FilterName {
  return Object.hasOwn(WORDS, name);
}

export function filterIn(query: URLSearchParams): Filter {
  return Object.fromEntries(
    [...query].filter(([name, value]) => isFilterName(name) && value !== ""),
  );
}

export function wordsFor(filter: Filter): (readonly [FilterName, string])[] {
  return Object.entries(filter).flatMap(([name, value]) =>
    isFilterName(name) ? [[name, WORDS[name](value)] as const] : [],
  );
}

/** Sets one filter. Clearing the player also clears the filters that depend on a player. */
export function changed(filter: Filter, name: FilterName, value: string): Filter {
  const unsided = { opponent: "", outcome: "", colour: "", pairOutcome: "" };
  return { ...filter, ...(name === "engine" && value === "" && unsided), [name]: value };
}
