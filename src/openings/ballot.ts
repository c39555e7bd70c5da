import { makeMoveText } from "../notation/move-text.js";
import { Position } from "../rules/position.js";
import type { Variant } from "../rules/variant.js";
import { Book } from "./book.js";

export const BALLOT_PLIES = 3;

/** The maximum depth of a book of all positions. Eight plies give almost a million positions. */
export const MAX_BALLOT_PLIES = 8;

/** Makes a book of all positions after exactly `plies` plies. Transpositions appear only once. */
export function ballot(plies: number, variant: Variant): Book {
  const seen = Array.from({ length: plies + 1 }, () => new Set<string>());
  const openings: string[] = [];

  function visit(position: Position, moves: string, played: number): void {
    if (seen[played]?.has(position.key) ?? true) return;
    seen[played]?.add(position.key);
    if (played === plies) {
      openings.push(`${moves}*`);
      return;
    }
    // Sorted, so that the book does not depend on the order in which the kernel lists moves.
    const legal = position
      .legalMoves()
      .map((move) => ({ move, text: makeMoveText(position, move) }));
    for (const { move, text } of legal.toSorted((a, b) => (a.text < b.text ? -1 : 1))) {
      visit(position.play(move), `${moves}${text} `, played + 1);
    }
  }

  visit(Position.start(variant), "", 0);
  return Book.of(openings);
}
