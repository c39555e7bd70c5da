// Every filter of games, declared once. The flags, the library's options, the keys of a web address
// and the labels on the page all come from this table. The browser loads it, so it imports nothing of Node's.

import { isReason, REASON_NAMES, REASONS, TERMINATIONS } from "../../game/ending.js";
import { counted } from "../../input/phrases.js";
import type { OptionsOf } from "../../input/run-setting.js";
import { COLOURS } from "../../rules/colour.js";
import { VARIANTS } from "../../rules/variant.js";

/** @internal */
export interface FilterDeclaration {
  /** The type of the filter's value, which `archive/game-filter.ts` validates. */
  readonly reads: "text" | "words" | "count" | "day" | "switch" | Names;
  /** Whether the filter accepts several values. A game must then match at least one of them. */
  readonly isList?: true;
  /** Whether the filter requires `engine`, because it takes that player's point of view. */
  readonly needsEngine?: true;
  /** The placeholder for the value in the help text, such as `NAME`. An on/off filter has none. */
  readonly value?: string;
  readonly about: string;
  /** Returns the filter's label on the web page. */
  readonly words: (value: string) => string;
  /** The column of the `games` table that must equal one of the filter's values. */
  readonly column?: string;
  /**
   * An SQL condition on the `games` table, with `?` for the filter's value, if it has one. A filter
   * without `sql` or `column` is implemented in `passingGames`.
   */
  readonly sql?: string;
}

interface Names<Name extends string = string> {
  /** The noun for these names in an error message, such as "reason". */
  readonly kind: string;
  readonly names: readonly Name[];
}

/** A game filter whose value has the type `Given`. Library users need only that type. */
export interface FilterOf<Given> {
  readonly types?: { given: Given };
}

/** @internal */
// oxlint-disable-next-line no-unused-vars -- both parts of an interface need the same parameters
export interface FilterOf<Given> extends FilterDeclaration {}

type ValueOf<Reads> =
  Reads extends Names<infer Name>
    ? Name
    : Reads extends "count"
      ? number
      : Reads extends "switch"
        ? boolean
        : string;

function filter<const Declared extends FilterDeclaration>(
  declared: Declared,
): FilterOf<
  | ValueOf<Declared["reads"]>
  | (Declared["isList"] extends true ? readonly ValueOf<Declared["reads"]>[] : never)
> {
  return declared;
}

export const RESULTS = ["2-0", "1-1", "0-2", "*"] as const;

export const PLAYER_OUTCOMES = ["won", "drawn", "lost"] as const;

/** How a game ended for one of its players. */
export type PlayerOutcome = (typeof PLAYER_OUTCOMES)[number];

export const PAIR_OUTCOMES = [
  "won-won",
  "won-drawn",
  "won-lost",
  "drawn-drawn",
  "drawn-lost",
  "lost-lost",
] as const;

/** How both games of a pair ended for one of its players, in either order. */
export type PairOutcome = (typeof PAIR_OUTCOMES)[number];

export const PAIR_WORDS: Readonly<Record<PairOutcome, string>> = {
  "won-won": "both won",
  "won-drawn": "a win and a draw",
  "won-lost": "a win each",
  "drawn-drawn": "two draws",
  "drawn-lost": "a loss and a draw",
  "lost-lost": "both lost",
};

export const FILTERS = {
  /** A player's name, which matches all its versions, or `name@identity` for one version. */
  engine: filter({
    reads: "text",
    isList: true,
    value: "NAME",
    about: "only this player's games; give it again for more players",
    words: (name) => `of ${name}`,
  }),
  /** This filter and the next three require `engine`, and take that player's point of view. */
  opponent: filter({
    reads: "text",
    isList: true,
    needsEngine: true,
    value: "NAME",
    about: "only the games of --engine against this player",
    words: (name) => `against ${name}`,
  }),
  outcome: filter({
    reads: { kind: "outcome", names: PLAYER_OUTCOMES },
    isList: true,
    needsEngine: true,
    value: "KIND",
    about: "only the games that --engine has won, drawn or lost",
    words: (outcome) => outcome,
  }),
  colour: filter({
    reads: { kind: "colour", names: COLOURS },
    needsEngine: true,
    value: "COLOUR",
    about: "only the games in which --engine has this colour: white or black",
    words: (colour) => `with ${colour}`,
  }),
  pairOutcome: filter({
    reads: { kind: "outcome of a pair", names: PAIR_OUTCOMES },
    needsEngine: true,
    value: "KIND",
    about: "only the pairs with this outcome for --engine, such as won-lost or drawn-drawn",
    words: (pair) => `pairs: ${new Map(Object.entries(PAIR_WORDS)).get(pair) ?? pair}`,
  }),
  /** Each word must occur in the name of one of the two players. Case and accents are ignored. */
  search: filter({
    reads: "words",
    value: "WORDS",
    about: "only games whose players' names contain all these words",
    words: (words) => `names with ${words}`,
  }),
  /** The pairing's number in its run, from 0. */
  pairing: filter({
    reads: "count",
    value: "N",
    about: "only this pairing, numbered from 0",
    words: (number) => `pairing ${number}`,
    sql: "pairing = ?",
  }),
  result: filter({
    reads: { kind: "result", names: RESULTS },
    isList: true,
    value: "RESULT",
    about: "only games with this result: 2-0, 1-1, 0-2 or *",
    words: (result) => `result ${result}`,
    column: "result",
  }),
  termination: filter({
    reads: { kind: "termination", names: TERMINATIONS },
    isList: true,
    value: "KIND",
    about: `only games with this Termination tag in PDN`,
    words: (kind) => `termination: ${kind}`,
    column: "termination",
  }),
  /** What ended the game. An imported game has no reason. */
  reason: filter({
    reads: { kind: "reason", names: REASON_NAMES },
    isList: true,
    value: "REASON",
    about: "only games that ended for this reason, such as repetition or crash",
    words: (reason) => `ended by ${isReason(reason) ? REASONS[reason].words : reason}`,
    column: "reason",
  }),
  /** Only games lost by a crash, a hang, a bad move or on time. */
  forfeits: filter({
    reads: "switch",
    about: "only games lost by a crash, a hang, a bad move or on time",
    words: () => "forfeits",
  }),
  /** An import can hold games of several variants. */
  variant: filter({
    reads: { kind: "variant", names: VARIANTS },
    value: "NAME",
    about: "only the games of this variant",
    words: (variant) => `variant: ${variant}`,
    sql: "variant = ?",
  }),
  /** The game's first moves, in PDN. After a FEN tag, they start from that position. */
  opening: filter({
    reads: "text",
    value: "MOVES",
    about: 'only games that begin with these moves, such as "32-28 19-23"',
    words: (moves) => `opening ${moves}`,
  }),
  /** A position that the game reaches, by any order of moves. */
  fen: filter({
    reads: "text",
    value: "FEN",
    about: "only games that reach this position, by any moves",
    words: (fen) => `reaching ${fen}`,
  }),
  /** The game's length in plies, including the opening. The minimum and maximum are inclusive. */
  minPlies: filter({
    reads: "count",
    value: "N",
    about: "only games of at least N plies",
    words: (plies) => `at least ${counted(Number(plies), "ply")}`,
    sql: "plies >= ?",
  }),
  maxPlies: filter({
    reads: "count",
    value: "N",
    about: "only games of at most N plies",
    words: (plies) => `at most ${counted(Number(plies), "ply")}`,
    sql: "plies <= ?",
  }),
  /** `since` and `until` are inclusive dates in local time, written as `YYYY-MM-DD`. */
  since: filter({
    reads: "day",
    value: "YYYY-MM-DD",
    about: "only games from this day on, in local time",
    words: (day) => `since ${day}`,
  }),
  until: filter({
    reads: "day",
    value: "YYYY-MM-DD",
    about: "only games up to and including this day",
    words: (day) => `until ${day}`,
  }),
  /**
   * Also selects games that are stored but are not part of the score: games that wait for an
   * earlier pair, that repeat an earlier game, or that ended after their pairing was decided.
   */
  uncounted: filter({
    reads: "switch",
    about:
      "include the games that reports do not count: those after an unfinished pair, those after the SPRT's decision, and repeated games",
    words: () => "with those not counted",
  }),
};

/** A filter for stored games. A game must match every field, and one value of each list. */
export interface GameFilter extends OptionsOf<typeof FILTERS> {}

/** The names of the filters that need `engine`. */
export const NEED_ENGINE = Object.entries(FILTERS).flatMap(([name, { needsEngine }]) =>
  needsEngine ? [name] : [],
);
