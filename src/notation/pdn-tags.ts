// The tags whose values damarena has to understand: the kind of game, and its result.

import type { Colour } from "../rules/colour.js";
import { rulesOf, VARIANTS, type Variant } from "../rules/variant.js";
import { InputError, quoted } from "../system/errors.js";

export type Tag = readonly [name: string, value: string];

/** A result as International draughts writes it. `*` is unfinished or unknown. */
export type Result = "2-0" | "1-1" | "0-2" | "*";

export const UNKNOWN_PLAYER = "?";

/** PDN GameType numbers. The standard defines only 20 and 40. 96 to 98 come from lidraughts. */
const GAME_TYPES: Record<Variant, string> = {
  international: "20",
  "king-priority": "20",
  killer: "20",
  breakthrough: "96",
  losing: "98",
  frisian: "40",
  frysk: "97",
};

/** 99 is lidraughts's number for ordinary draughts from a set position. */
const OTHER_TYPES = new Map<string, Variant>([["99", "international"]]);

/** What Scan, lidraughts and players call the variants. */
const OTHER_NAMES: Record<Variant, readonly string[]> = {
  international: ["standard", "normal", "polish", "10x10", "international10x10"],
  "king-priority": [],
  killer: [],
  breakthrough: ["bt"],
  losing: ["antidraughts", "anti", "giveaway", "suicide"],
  frisian: [],
  frysk: [],
};

const ONE_POINT_RESULTS: Record<Result, string> = {
  "2-0": "1-0",
  "1-1": "1/2-1/2",
  "0-2": "0-1",
  "*": "*",
};

const RESULTS = new Map<string, Result>([
  ["2-0", "2-0"],
  ["1-0", "2-0"],
  ["1-1", "1-1"],
  ["1/2-1/2", "1-1"],
  ["½-½", "1-1"],
  ["0-2", "0-2"],
  ["0-1", "0-2"],
]);

/** Matches a draw in the PDN standard's other scoring systems, which show who had the advantage. */
export const GRADED_DRAW = new RegExp(
  [
    "1\\+ ?[-–] ?1-|1- ?[-–] ?1\\+", // Plus draw
    "1(?: 1/2| ?½) ?[-–] ?(?:1/2|½)|(?:1/2|½) ?[-–] ?1(?: 1/2| ?½)", // Delfts
    "[01][.,]\\d\\d? ?[-–] ?[01][.,]\\d\\d?(?![\\dx-])", // Goes
  ].join("|"),
);

/** Goes is a scoring system. The PDN standard lists some of its results with a leading dash. */
const WHOLE_GRADED_DRAW = new RegExp(`^-?(?:${GRADED_DRAW.source})$`);

const CASE_BIT = 0x20;
const CONTROL = /\p{Cc}/u;

/** Replaces control characters with spaces. Tag values are always stored and used in this form. */
export function onOneLine(value: string): string {
  return CONTROL.test(value) ? value.replace(/\p{Cc}+/gu, " ") : value;
}

/** Compares ASCII tag names, ignoring case. The first two checks reject most pairs quickly. */
export function sameName(name: string, other: string): boolean {
  if (name.length !== other.length) return false;
  if (((name.charCodeAt(0) ^ other.charCodeAt(0)) & ~CASE_BIT) !== 0) return false;
  return name === other || name.toLowerCase() === other.toLowerCase();
}

export function tagValue(tags: readonly Tag[], name: string): string | undefined {
  const tag = tags.find((other) => sameName(other[0], name));
  if (tag === undefined) return undefined;
  const value = onOneLine(tag[1]).trim();
  return value === "" || value === "?" ? undefined : value;
}

/** The variant of a GameType, in its short form `20` or its long form `20,W,10,10,N2,0`. */
function variantOfType(gameType: string): Variant {
  if (gameType === GAME_TYPES.international) return "international";
  const [type = "", , width = "10", height = "10"] = gameType.split(/\s*,\s*/);
  const variant = VARIANTS.find((known) => GAME_TYPES[known] === type) ?? OTHER_TYPES.get(type);
  if (variant === undefined)
    throw new InputError(`GameType ${quoted(type)} is not a game that damarena plays`);
  if ([width, height].some((size) => size !== "" && Number(size) !== 10))
    throw new InputError(`GameType ${quoted(gameType)} is for another board than 10x10`);
  return variant;
}

/** Programs differ in a name's case and punctuation, and in whether they add "draughts". */
function spelling(name: string | undefined): string {
  if (name === undefined) return "";
  return name.toLowerCase().replace(/[\s\p{P}]|(?<=\s)(?:draughts|checkers)$/gu, "");
}

function variantOfName(name: string | undefined): Variant | undefined {
  const key = spelling(name);
  if (name === undefined || key === "" || key === "fromposition") return undefined;
  const variant = VARIANTS.find((known) => [spelling(known), ...OTHER_NAMES[known]].includes(key));
  if (variant !== undefined) return variant;
  throw new InputError(
    `Variant ${quoted(name)} is not a game that damarena plays; those are ${VARIANTS.join(", ")}`,
  );
}

/** The variant that the tags name, or `undefined` if they name none. */
export function variantOf(tags: readonly Tag[]): Variant | undefined {
  const [type, name] = [tagValue(tags, "GameType"), tagValue(tags, "Variant")];
  const numbered = type === undefined ? undefined : variantOfType(type);
  const named = variantOfName(name);
  // Type 20 also serves for the variants that have no number in the standard.
  if (numbered === undefined || numbered === "international") return named ?? numbered;
  if (named === undefined || named === numbered) return numbered;
  if (rulesOf(named) === rulesOf(numbered)) return "frysk";
  throw new InputError(`its GameType says ${numbered}, but its Variant says ${named}`);
}

export function variantTags(variant: Variant): Tag[] {
  const type: Tag = ["GameType", GAME_TYPES[variant]];
  return variant === "international" ? [type] : [type, ["Variant", variant]];
}

export function resultOf(winner: Colour | null): Result {
  if (winner === null) return "1-1";
  return winner === "white" ? "2-0" : "0-2";
}

/** White's points in draughts scoring: 2, 1 or 0. */
export function pointsOfWhite(result: Result): number {
  if (result === "2-0") return 2;
  return result === "0-2" ? 0 : 1;
}

function isGradedDraw(text: string): boolean {
  // In a result with decimals, a side with 0 points has lost.
  const scoreless = /(?<!\d)0[.,]0+(?!\d)/.test(text);
  return !scoreless && WHOLE_GRADED_DRAW.test(text.replace(/\s+/g, " "));
}

export interface WrittenResult {
  readonly result: Result;
  /** The original text, if `result` cannot express it, such as `1+ - 1-`, `0-0` or `4-6`. */
  readonly ownScoring: string | undefined;
}

/** A game's result, from its Result tag or else from the end of its moves. */
export function resultIn(tags: readonly Tag[], terminator: string | undefined): WrittenResult {
  const written = [tagValue(tags, "Result"), terminator].filter((text) => text !== undefined);
  for (const text of written) {
    const result = RESULTS.get(text) ?? RESULTS.get(text.replace(/\s/g, "").replace("–", "-"));
    if (result !== undefined) return { result, ownScoring: undefined };
    if (isGradedDraw(text)) return { result: "1-1", ownScoring: text };
  }
  return { result: "*", ownScoring: written.find((text) => text !== "*") };
}

export function makeResult(result: Result, variant: Variant): string {
  return GAME_TYPES[variant] === "20" ? result : ONE_POINT_RESULTS[result];
}
