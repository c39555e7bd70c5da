// An example of a module engine: it plays out the captures after each move, and counts the pieces.

import type { Engine, OptionDeclaration, OptionValues, Position } from "damarena";

export const options: OptionDeclaration[] = [
  { name: "king", type: "integer", default: 300, min: 0, max: 1000, about: "weight of a king" },
];

export default function greedy({ king }: OptionValues): Engine {
  /** For the side to move, in hundredths of a man. */
  function score(position: Position): number {
    const moves = position.legalMoves();
    if (moves.length === 0) return -10_000;
    if (moves.some(({ captures }) => captures.length > 0)) {
      return Math.max(...moves.map((move) => -score(position.play(move))));
    }

    let lead = 0;
    for (let square = 1; square <= 50; square++) {
      const piece = position.pieceAt(square);
      if (piece === null) continue;
      lead += (piece.king ? Number(king) : 100) * (piece.colour === position.turn ? 1 : -1);
    }
    return lead;
  }

  return {
    think({ position }) {
      const choices = position
        .legalMoves()
        .map((move) => ({ move, score: -score(position.play(move)), depth: 1 }));
      return choices.reduce((best, choice) => (choice.score > best.score ? choice : best));
    },
  };
}
