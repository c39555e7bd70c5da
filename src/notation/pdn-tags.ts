// The tags whose values damarena has to understand: the kind of game, and its result.

import { InputError, quoted } from "../input/errors.js";
import type { Colour } from "../rules/colour.js";
import { VARIANTS, type Variant } from "../rules/variant.js";
import type { Tag } from "./pdn-scanner.js";

/** A result as International draughts writes it. `*` is unfinished or unknown. */
export type Result = "2-0" | "1-1" | "0-2" | "*";

export const UNKNOWN_PLAYER = "?";

/** The standard has no numbers for four of the variants. 96 and 98 are those of lidraughts. */
const GAME_TYPES: Record<Variant, string> = {
  international: "20",
  "king-priority": "20",
  killer: "20",
  breakthrough: "96",
  losing: "98",
  frisian: "40",
};

/** lidraughts's number for ordinary draughts from a set position. */
const FROM_POSITION = "99";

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

/** A tag's value as it is stored, written and understood: control characters are spaces. */
export function onOneLine(value: string): string {
  return value.replace(/\p{Cc}+/gu, " ");
}

export function tagValue(tags: readonly Tag[], name: string): string | undefined {
  const wanted = name.toLowerCase();
  const value = onOneLine(tags.find(([other]) => other.toLowerCase() === wanted)?.[1] ?? "").trim();
  return value === "" || value === "?" ? undefined : value;
}

/** The variant that the tags name, or `undefined` if they name none. */
export function variantOf(tags: readonly Tag[]): Variant | undefined {
  const name = tagValue(tags, "Variant")?.toLowerCase();
  const named = VARIANTS.find((variant) => variant === name);
  const type = tagValue(tags, "GameType")?.split(",")[0]?.trim();
  if (type === undefined) return named;
  if (type === GAME_TYPES.international || type === FROM_POSITION) return named ?? "international";

  const numbered = VARIANTS.find((variant) => GAME_TYPES[variant] === type);
  if (numbered !== undefined) return numbered;
  throw new InputError(`GameType ${quoted(type)} is not a game that damarena plays`);
}

export function variantTags(variant: Variant): Tag[] {
  const type: Tag = ["GameType", GAME_TYPES[variant]];
  return variant === "international" ? [type] : [type, ["Variant", variant]];
}

export function resultOf(winner: Colour | null): Result {
  if (winner === null) return "1-1";
  return winner === "white" ? "2-0" : "0-2";
}

/** On the scale of draughts: 2, 1 or 0. */
export function pointsOfWhite(result: Result): number {
  if (result === "2-0") return 2;
  return result === "0-2" ? 0 : 1;
}

export function parseResult(text: string | undefined): Result | undefined {
  return RESULTS.get(text?.replace(/\s/g, "").replace("–", "-") ?? "");
}

export function makeResult(result: Result, variant: Variant): string {
  return GAME_TYPES[variant] === "20" ? result : ONE_POINT_RESULTS[result];
}
