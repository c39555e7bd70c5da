// A module engine that counts material after all captures, and plays its worst move where it is told to.

export const options = [
  { name: "belowPieces", type: "integer", default: 0, min: 0, max: 41 },
  { name: "afterMoveFrom", type: "integer", default: 0, min: 0, max: 50 },
  { name: "scores", type: "boolean", default: true },
  { name: "manScore", type: "integer", default: 100, min: 1, max: 10_000 },
];

function countOf(position, worthOf) {
  let total = 0;
  for (let square = 1; square <= 50; square++) {
    const piece = position.pieceAt(square);
    if (piece !== null) total += worthOf(piece);
  }
  return total;
}

function score(position) {
  const moves = position.legalMoves();
  if (moves.length === 0) return -10_000;
  if (moves[0].captures.length > 0)
    return Math.max(...moves.map((move) => -score(position.play(move))));
  return countOf(
    position,
    ({ king, colour }) => (king ? 300 : 100) * (colour === position.turn ? 1 : -1),
  );
}

export default function flawed({ belowPieces, afterMoveFrom, scores, manScore }) {
  let state = 1;
  const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  return {
    newGame: ({ seed }) => void (state = 1 + (seed % 2_147_483_646)),
    think({ position, moves }) {
      const failing = countOf(position, () => 1) < belowPieces || moves[0]?.from === afterMoveFrom;
      const choices = position.legalMoves().map((move) => {
        const value = -score(position.play(move));
        return { move, value, liking: (failing ? -value : value) + random() };
      });
      const { move, value } = choices.reduce((best, choice) =>
        choice.liking > best.liking ? choice : best,
      );
      return scores ? { move, score: (value * manScore) / 100, depth: 1 } : { move };
    },
  };
}
