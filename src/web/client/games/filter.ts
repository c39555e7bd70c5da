// The filter of a list of games, as the address holds it. A game's address has the filter of its list.

import { isReason, REASONS } from "../../../game/ending.js";
import type { GameFilter } from "../../../store/finding/filter.js";
import { PAIR_WORDS } from "./pair-words.js";

export type FilterName = keyof GameFilter;
export type Filter = Readonly<Partial<Record<FilterName, string>>>;

/** What each filter keeps, in a few words. */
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

/** The filters that are from a player's side go with that player. */
export function changed(filter: Filter, name: FilterName, value: string): Filter {
  const unsided = { opponent: "", outcome: "", colour: "", pairOutcome: "" };
  return { ...filter, ...(name === "engine" && value === "" && unsided), [name]: value };
}
