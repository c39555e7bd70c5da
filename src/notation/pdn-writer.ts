// Strict PDN 3.0.

import type { Colour } from "../rules/colour.js";
import { PdnBytes, type Note } from "./pdn-bytes.js";
import { onOneLine, type Tag } from "./pdn-tags.js";

export type { Note };

const LINE_WIDTH = 80;
/** The `*` that ends a game. Its ply number of -1 makes it come after all moves. */
const TERMINATOR: Note = [-1, "*"];
const NEEDS_CARE = /[\p{Cc}"\\]/u;
const COMMENT_NEEDS_CARE = /[\p{Cc}{}]/u;

const scratch = new PdnBytes();

/** Escapes quotes and backslashes, and keeps the value on one line. */
function escaped(value: string): string {
  return NEEDS_CARE.test(value) ? onOneLine(value).replace(/["\\]/g, "\\$&") : value;
}

export function makeTag([name, value]: Tag): string {
  return `[${name} "${escaped(value)}"]`;
}

/** PDN has no escape for braces, so they become parentheses. No line may start like a tag. */
export function makeComment(text: string): string {
  if (!COMMENT_NEEDS_CARE.test(text)) return `{${text}}`;
  const safe = text.replaceAll("{", "(").replaceAll("}", ")");
  return `{${safe.replace(/[^\P{Cc}\n\t]|\n(?=\s{0,80}\[)/gu, " ")}}`;
}

/** Formats moves and notes on one line, with move numbers. `firstPly` 0 is White's first move. */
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
  /** PDN moves without move numbers, separated by spaces. */
  readonly moves: string;
  readonly notes: readonly Note[];
}

/** Writes a game and a blank line. The moves always end in `*`, as the PDN standard requires. */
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

/** Returns the PDN of one game as a string. */
export function makePdn(game: GameToWrite): string {
  addGame(scratch, game);
  return scratch.takeText();
}
