// Strict PDN 3.0.

import type { Colour } from "../rules/colour.js";
import { makeMovetext, type Note } from "./movetext.js";
import { onOneLine, type Tag } from "./pdn-tags.js";

export type { Note };

const LINE_WIDTH = 80;
const TERMINATOR: Note = [Infinity, "*"];
const NEEDS_CARE = /[\p{Cc}"\\]/u;
const COMMENT_NEEDS_CARE = /[\p{Cc}{}]/u;

/** A tag stays on one line, and nothing in its value can close it. */
export function makeTag([name, value]: Tag): string {
  if (!NEEDS_CARE.test(value)) return `[${name} "${value}"]`;
  return `[${name} "${onOneLine(value).replace(/["\\]/g, "\\$&")}"]`;
}

/** A comment has no escape for its closing brace. Lines stay apart, but none looks like a tag. */
export function makeComment(text: string): string {
  if (!COMMENT_NEEDS_CARE.test(text)) return `{${text}}`;
  const safe = text.replaceAll("{", "(").replaceAll("}", ")");
  return `{${safe.replace(/[^\P{Cc}\n\t]|\n(?=\s{0,80}\[)/gu, " ")}}`;
}

export function firstPlyOf(turn: Colour): number {
  return turn === "white" ? 0 : 1;
}

export interface GameToWrite {
  readonly tags: readonly Tag[];
  readonly firstToMove: Colour;
  /** Bare PDN moves with spaces between. */
  readonly moves: string;
  readonly notes: readonly Note[];
}

/** One game and the blank line after it. It ends in `*` whatever its result, as the standard asks. */
export function makePdn({ tags, firstToMove, moves, notes }: GameToWrite): string {
  const movetext = makeMovetext(moves, [...notes, TERMINATOR], firstPlyOf(firstToMove), LINE_WIDTH);
  return `${tags.map(makeTag).join("\n")}\n\n${movetext}\n\n`;
}
