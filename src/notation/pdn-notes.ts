// Rewrites the comments, annotation glyphs and variations of an imported game as strict PDN.

import type { Position } from "../rules/position.js";
import { replay, textOf, type Ply } from "./pdn-replay.js";
import { isPlay, type Item } from "./pdn-scanner.js";
import { makeComment, makeMovetext, type Note } from "./pdn-writer.js";

export function movesIn(items: readonly Item[]): Extract<Item, { kind: "move" }>[] {
  return items.filter((item) => item.kind === "move");
}

export function plainText(items: readonly Item[]): string {
  const words = items.map((item) =>
    item.kind === "variation" ? plainText(item.items) : item.text,
  );
  return `(${words.join(" ")})`;
}

/** A variation that cannot be played from `start` is not valid PDN, so it becomes a comment. */
function variationText(items: readonly Item[], start: Position | undefined, ply: number): string {
  const texts = movesIn(items).map(({ text }) => text);
  const playable =
    start !== undefined && texts.length > 0 && items.every(({ kind }) => kind !== "setup");
  const line = playable ? replay(start, texts) : undefined;
  if (line?.kind !== "legal" || line.doubt !== undefined) return makeComment(plainText(items));
  return `(${makeMovetext(textOf(line.plies), notesOf(items, line.plies, ply), ply)})`;
}

/**
 * Returns the comments, glyphs and variations among `items`. `plies` are the moves of the line,
 * starting at ply `firstPly`. `stretches` has the number of plies in each item of kind `moves`.
 */
export function notesOf(
  items: readonly Item[],
  plies: readonly Ply[],
  firstPly: number,
  stretches: readonly number[] = [],
): Note[] {
  const notes: Note[] = [];
  let played = 0;
  let nextStretch = 0;
  let afterMove = false;
  for (const item of items) {
    if (item.kind === "move") played++;
    else if (item.kind === "moves") played += stretches[nextStretch++] ?? 0;
    else if (item.kind === "comment") notes.push([played, makeComment(item.text)]);
    else if (item.kind === "variation" && item.items.length > 0) {
      const replaced = plies[played - 1]?.before;
      notes.push([played, variationText(item.items, replaced, firstPly + played - 1)]);
    } else if (item.kind === "glyph") {
      // A mark such as `!` is valid only directly after a move. Elsewhere it becomes a comment.
      notes.push([
        played,
        afterMove || item.text.startsWith("$") ? item.text : makeComment(item.text),
      ]);
    }
    afterMove = isPlay(item);
  }
  return notes;
}
