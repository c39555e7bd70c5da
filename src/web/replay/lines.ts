// Builds a game's main line and variations. Each move has its position, marks and comments.

import { itemsOf, tagsAndAnnotations } from "../../archive/pdn-game.js";
import { makeFen } from "../../notation/fen.js";
import { parseMoveText } from "../../notation/move-text.js";
import type { Item } from "../../notation/pdn-scanner.js";
import type { Note } from "../../notation/pdn-writer.js";
import type { Position } from "../../rules/position.js";
import { moveView, type MoveView } from "../board-view.js";
import { markOf, remarksIn, type Mark, type Remarks } from "./comments.js";
import { byMove, textsOf } from "./items.js";

export interface AnnotatedMove extends Remarks {
  readonly move: MoveView;
  /** The position after the move. */
  readonly fen: string;
  readonly marks: readonly Mark[];
  /** The indexes of the variations that replace this move. */
  readonly variations: readonly number[];
}

export interface Line {
  /** The index of the line that this one branches from, or `null` for the main line. */
  readonly parent: number | null;
  /** The number of plies before this line's first move. */
  readonly fork: number;
  /** The comment before the line's first move. */
  readonly comment: string;
  readonly moves: readonly AnnotatedMove[];
}

/** `notes` are strict PDN, as they are stored, so every variation in them can be played. */
export function linesOf(start: Position, texts: readonly string[], notes: readonly Note[]): Line[] {
  const lines: Line[] = [];

  function add(
    items: readonly Item[],
    from: Position,
    parent: number | null,
    fork: number,
  ): number {
    const [preface = [], ...parts] = byMove(items);
    const { comment } = remarksIn(textsOf(preface, "comment"), from.turn);
    const moves: AnnotatedMove[] = [];
    const index = lines.push({ parent, fork, comment, moves }) - 1;
    let before = from;
    for (const part of parts) {
      const move = parseMoveText(before, textsOf(part, "move").join(""));
      const after = before.play(move);
      const variations: number[] = [];
      for (const item of part)
        if (item.kind === "variation")
          variations.push(add(item.items, before, index, fork + moves.length));
      moves.push({
        move: moveView(before, move),
        fen: makeFen(after),
        marks: textsOf(part, "glyph").map(markOf),
        ...remarksIn(textsOf(part, "comment"), before.turn),
        variations,
      });
      before = after;
    }
    return index;
  }

  const { annotations } = tagsAndAnnotations([], notes);
  add(itemsOf({ moves: texts, annotations }), start, null, 0);
  return lines;
}
