import type { Position } from "../../rules/position.js";
import { squareAt } from "../../rules/squares.js";

const LETTERS = { white: "w", black: "b" };
const SIDE = Array.from({ length: 10 }, (_, index) => index);

function row(cellOf: (square: number) => string, number: number): string {
  return SIDE.map((column) => squareAt(number, column))
    .map((square) => (square === undefined ? "  " : cellOf(square).padStart(2)))
    .join(" ");
}

/** The board from White's side, with the squares' numbers beside it. Capitals are kings. */
export function boardLines(position: Position): string[] {
  const pieceOn = (square: number): string => {
    const piece = position.pieceAt(square);
    if (piece === null) return "·";
    return piece.king ? LETTERS[piece.colour].toUpperCase() : LETTERS[piece.colour];
  };
  const edge = "─".repeat(31);
  return [
    `┌${edge}┐`,
    ...SIDE.map((number) => `│${row(pieceOn, number)}  │   ${row(String, number)}`.trimEnd()),
    `└${edge}┘`,
  ];
}
