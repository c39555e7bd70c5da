// An example of an evaluation for "damarena tune texel --features" to fit: material, and a weight
// for a man on each square. All is counted for the side to move, less the same for its opponent.

import type { Position } from "damarena";

export function features(position: Position): Record<string, number> {
  const amounts: Record<string, number> = {};
  for (let square = 1; square <= 50; square++) {
    const piece = position.pieceAt(square);
    if (piece === null) continue;
    const seenFromBelow = piece.colour === "white" ? square : 51 - square;
    for (const name of piece.king ? ["king"] : ["man", `square${seenFromBelow}`]) {
      amounts[name] = (amounts[name] ?? 0) + (piece.colour === position.turn ? 1 : -1);
    }
  }
  return amounts;
}
