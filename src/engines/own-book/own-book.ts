// A book that an engine plays from, in the form that runs store and the page downloads. That form
// is PDN with one line for each position, such as `[FEN "…"] 32-28 (33-28) *`. It lists only the
// moves that may be played. Stored runs keep these lines, so their format must not change.

import { makeFen } from "../../notation/fen.js";
import { MOVE_PATTERN, readingsOf } from "../../notation/move-text.js";
import { variantTags } from "../../notation/pdn-tags.js";
import { makeTag } from "../../notation/pdn-writer.js";
import type { Move } from "../../rules/move.js";
import type { Position } from "../../rules/position.js";
import type { Variant } from "../../rules/variant.js";

/** Identifies a book in an engine's definition. The book itself is an asset. */
export interface OwnBookId {
  readonly hash: string;
  readonly variant: Variant;
}

const MOVES = new RegExp(MOVE_PATTERN.source, "g");

/** The tags that start a position's line. */
function tagsOf(position: Position): string {
  const { variant } = position;
  const tags = variant === "international" ? [] : variantTags(variant);
  return [...tags, ["FEN", makeFen(position)] as const].map(makeTag).join(" ");
}

/** Equal books get equal bytes, whatever the order of their positions and moves. */
export function makeOwnBook(
  entries: Iterable<{ readonly position: Position; readonly moves: readonly string[] }>,
): Uint8Array {
  const lines = Array.from(entries, ({ position, moves }) => {
    const texts = moves.toSorted().map((move, index) => (index === 0 ? move : `(${move})`));
    return `${tagsOf(position)} ${texts.join(" ")} *\n`;
  });
  return new TextEncoder().encode(lines.toSorted().join(""));
}

export class OwnBook {
  private readonly movesByTags = new Map<string, string>();

  constructor(bytes: Uint8Array) {
    for (const line of new TextDecoder().decode(bytes).split("\n")) {
      const end = line.lastIndexOf("]") + 1;
      this.movesByTags.set(line.slice(0, end), line.slice(end));
    }
  }

  /** Returns one of the position's moves, if it has any. `draw` gives a random number below `count`. */
  choose(position: Position, draw: (count: number) => number): Move | undefined {
    const texts = this.movesByTags.get(tagsOf(position))?.match(MOVES) ?? [];
    const moves = texts.flatMap((text) => readingsOf(position, text));
    return moves.length === 0 ? undefined : moves[draw(moves.length)];
  }
}
