// Strict PDN 3.0.

import type { Colour } from "../rules/colour.js";
import { onOneLine, type Tag } from "./pdn-tags.js";

/** Finished PDN text, such as a comment or a variation, that follows so many plies of a line. */
export type Note = readonly [plies: number, text: string];

const LINE_WIDTH = 80;
const STRENGTH_MARK = /^[!?]/;
const NEEDS_CARE = /[\p{Cc}"\\]/u;

/** A tag stays on one line, and nothing in its value can close it. */
export function makeTag([name, value]: Tag): string {
  if (!NEEDS_CARE.test(value)) return `[${name} "${value}"]`;
  return `[${name} "${onOneLine(value).replace(/["\\]/g, "\\$&")}"]`;
}

/** A comment has no escape for its closing brace. Lines stay apart, but none looks like a tag. */
export function makeComment(text: string): string {
  const safe = text.replaceAll("{", "(").replaceAll("}", ")");
  return `{${safe.replace(/[^\P{Cc}\n\t]|\n(?=\s{0,80}\[)/gu, " ")}}`;
}

/** Moves, numbered from `firstPly` (0 is White's first move), with their notes in order. */
export function movetextWords(
  moves: readonly string[],
  notes: readonly Note[],
  firstPly: number,
): string[] {
  const words: string[] = [];
  let nextNote = 0;
  let interrupted = true;
  for (let plies = 0; plies <= moves.length; plies++) {
    for (let note = notes[nextNote]; note?.[0] === plies; note = notes[++nextNote]) {
      const attached = STRENGTH_MARK.test(note[1]);
      words.push(attached ? `${words.pop()}${note[1]}` : note[1]);
      interrupted ||= !attached;
    }
    const move = moves[plies];
    if (move === undefined) break;
    const ply = firstPly + plies;
    if (ply % 2 === 0) words.push(`${ply / 2 + 1}. ${move}`);
    else words.push(interrupted ? `${(ply + 1) / 2}... ${move}` : move);
    interrupted = false;
  }
  return words;
}

export function firstPlyOf(turn: Colour): number {
  return turn === "white" ? 0 : 1;
}

export interface GameToWrite {
  readonly tags: readonly Tag[];
  readonly firstToMove: Colour;
  readonly moves: readonly string[];
  readonly notes: readonly Note[];
}

/** One game and the blank line after it. It ends in `*` whatever its result, as the standard asks. */
export function makePdn({ tags, firstToMove, moves, notes }: GameToWrite): string {
  let text = `${tags.map(makeTag).join("\n")}\n`;
  let column = Infinity;
  for (const word of [...movetextWords(moves, notes, firstPlyOf(firstToMove)), "*"]) {
    const fits = column + 1 + word.length <= LINE_WIDTH;
    text += fits ? ` ${word}` : `\n${word}`;
    column = fits ? column + 1 + word.length : word.length;
  }
  return `${text}\n\n`;
}
