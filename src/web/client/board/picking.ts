// Turns clicks on squares into a move. After clicking a piece, the user clicks either its
// destination, or each square on which it lands.

import type { Square } from "../../../rules/squares.js";
import type { LegalMove } from "../../board-view.js";

export interface Picking {
  /** The piece that is picked up, and the squares on which it has landed so far. */
  readonly path: readonly Square[];
  /** The moves that the user must choose between, when the clicked squares fit more than one. */
  readonly rivals: readonly LegalMove[];
}

export const NOTHING_PICKED: Picking = { path: [], rivals: [] };

export function movesAlong(legal: readonly LegalMove[], path: readonly Square[]): LegalMove[] {
  const [from, ...landed] = path;
  return legal.filter(
    (move) =>
      move.from === from && landed.every((square, jump) => move.landings[jump]?.includes(square)),
  );
}

/**
 * Handles a click on `square`, and returns a partial move or the text of a complete move. A move is
 * complete when only one legal move fits the clicks. If no legal move fits, the clicked squares are
 * also returned as text, so that the server can explain why that move is illegal.
 */
export function pick(
  legal: readonly LegalMove[],
  { path, rivals }: Picking,
  square: Square,
  isOwnPiece: boolean,
): Picking | string {
  const [confirmed, ...others] = rivals.filter(({ to }) => to === square);
  if (confirmed !== undefined && square === path.at(-1))
    return others.length === 0 ? confirmed.text : { path, rivals };

  const open = movesAlong(legal, path);
  const ending = open.filter(({ to }) => to === square);
  // A second click on the same piece may end a circular capture, or may only start a drag.
  const pressedAgain = ending.length > 0 && square === path.at(-1);
  const passing = pressedAgain ? open : movesAlong(open, [...path, square]);
  const fitting = [...new Set([...ending, ...passing])];
  if (fitting[0] !== undefined) {
    if (fitting.length === 1) return fitting[0].text;
    const landed = passing.length > 0 && !pressedAgain;
    return { path: landed ? [...path, square] : path, rivals: ending.length > 0 ? fitting : [] };
  }
  if (isOwnPiece) return { path: [square], rivals: [] };
  if (path.length === 0 || square === path.at(-1)) return { path, rivals };
  return [...path, square].join("-");
}
