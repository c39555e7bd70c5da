// Strict PDN 3.0.

import type { Colour } from "../rules/colour.js";
import { PdnBytes, type Note } from "./pdn-bytes.js";
import { onOneLine, type Tag } from "./pdn-tags.js";

export type { Note };

const LINE_WIDTH = 80;
/** The terminator belongs to no ply, so it is written last. */
const TERMINATOR: Note = [-1, "*"];
const NEEDS_CARE = /[\p{Cc}"\\]/u;
const COMMENT_NEEDS_CARE = /[\p{Cc}{}]/u;

const scratch = new PdnBytes();

/** A tag stays on one line, and nothing in its value can close it. */
function escaped(value: string): string {
  return NEEDS_CARE.test(value) ? onOneLine(value).replace(/["\\]/g, "\\$&") : value;
}

export function makeTag([name, value]: Tag): string {
  return `[${name} "${escaped(value)}"]`;
}

/** A comment cannot escape its closing brace. Line breaks are kept, but no line may look like a tag. */
export function makeComment(text: string): string {
  if (!COMMENT_NEEDS_CARE.test(text)) return `{${text}}`;
  const safe = text.replaceAll("{", "(").replaceAll("}", ")");
  return `{${safe.replace(/[^\P{Cc}\n\t]|\n(?=\s{0,80}\[)/gu, " ")}}`;
}

/** Bare moves on one line, numbered from `firstPly` (0 is White's first move), with their notes. */
export function makeMovetext(moves: string, notes: readonly Note[], firstPly: number): string {
  scratch.addMovetext(moves, notes, firstPly, Infinity);
  return scratch.takeText();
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
export function addGame(output: PdnBytes, { tags, firstToMove, moves, notes }: GameToWrite): void {
  for (const tag of tags) {
    output.add("[");
    output.add(tag[0]);
    output.add(' "');
    output.add(escaped(tag[1]));
    output.add('"]\n');
  }
  output.add(tags.length === 0 ? "\n\n" : "\n");
  output.addMovetext(moves, [...notes, TERMINATOR], firstPlyOf(firstToMove), LINE_WIDTH);
  output.add("\n\n");
}

/** The same as a string. */
export function makePdn(game: GameToWrite): string {
  addGame(scratch, game);
  return scratch.takeText();
}
