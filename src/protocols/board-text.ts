// A position as 51 letters: the side to move, then squares 1 to 50. Hub and DXP differ only in
// Black's letter.

import { Position } from "../rules/position.js";
import { setOf, type Square } from "../rules/squares.js";
import type { Variant } from "../rules/variant.js";
import { quoted } from "../system/errors.js";
import { ProtocolError } from "./framing.js";

type BlackLetter = "b" | "z";

const SQUARES = Array.from({ length: 50 }, (_, index) => index + 1);
const MAX_PIECES = 20;

export function makeBoardText(position: Position, black: BlackLetter): string {
  const letters = { white: "w", black };
  const squares = SQUARES.map((square) => {
    const piece = position.pieceAt(square);
    if (piece === null) return "e";
    return piece.king ? letters[piece.colour].toUpperCase() : letters[piece.colour];
  });
  return letters[position.turn].toUpperCase() + squares.join("");
}

export function parseBoardText(text: string, black: BlackLetter, variant: Variant): Position {
  const blackKing = black.toUpperCase();
  const holding = (letters: string): Square[] =>
    SQUARES.filter((square) => letters.includes(text.charAt(square)));
  const wellFormed = new RegExp(`^[W${blackKing}][ewW${black}${blackKing}]{50}$`).test(text);
  const [whites, blacks] = [holding("wW"), holding(black + blackKing)];
  const uncrowned = text.slice(1, 6).includes("w") || text.slice(46).includes(black);
  if (!wellFormed || uncrowned || Math.max(whites.length, blacks.length) > MAX_PIECES) {
    throw new ProtocolError(`bad position ${quoted(text)}`);
  }
  return Position.of({
    variant,
    turn: text.startsWith("W") ? "white" : "black",
    white: setOf(whites),
    black: setOf(blacks),
    kings: setOf(holding(`W${blackKing}`)),
  });
}
