// Entering a move by clicking squares: its destination alone, or each jump in turn.

import type { Square } from "../../../rules/squares.js";
import type { LegalMove } from "../../board-view.js";

export interface Picking {
  /** The piece that is picked up, and the squares on which it has landed so far. */
  readonly path: readonly Square[];
  /** The moves to choose between, where the last square may have been meant as the end of one. */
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
 * The result of a click on `square`: a partial move, or a whole move's text. A move is played only
 * when the squares can mean no other. Squares that fit none also give a text, so that the server
 * can say why it is not legal.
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
  // A capture can end where it began, but a piece is also pressed again in order to drag it.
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
