// Why a move is not legal. No rule is written here: the kernel is asked about positions that differ
// in one respect, and the difference that makes the move legal is the reason.

import { opposite } from "./colour.js";
import type { Move } from "./move.js";
import { Position } from "./position.js";
import { routeOf } from "./route.js";
import { setOf, squaresIn, type Square } from "./squares.js";

export type Refusal =
  | { readonly kind: "no-piece" }
  | { readonly kind: "occupied" }
  /** It would be legal but for the moves that this king has just made. */
  | { readonly kind: "king-run" }
  /** It is a capture, but the `better` one has to be played. */
  | { readonly kind: "lesser-capture"; readonly tried: Move; readonly better: Move }
  /** International draughts has this capture, but the variant does not. */
  | { readonly kind: "variant" }
  /** It is none of the piece's legal moves, which are these. */
  | { readonly kind: "other-moves"; readonly moves: readonly Move[] };

function between(position: Position, from: Square, to: Square): Move | undefined {
  return position.legalMoves().find((move) => move.from === from && move.to === to);
}

/** The same pieces, without the count of king moves that Frisian draughts limits. */
function afresh({ turn, white, black, kings }: Position, variant: Position["variant"]): Position {
  return Position.of({ variant, turn, white, black, kings });
}

/** The piece on `from` alone, against some of its enemies. */
function duel(
  { variant, turn, kings }: Position,
  from: Square,
  enemies: readonly Square[],
): Position {
  const [own, other] = [setOf([from]), setOf(enemies)];
  const [white, black] = turn === "white" ? [own, other] : [other, own];
  const kept = squaresIn(kings).filter((square) => square === from || enemies.includes(square));
  return Position.of({ variant, turn, white, black, kings: setOf(kept) });
}

/** A capture with these ends that becomes legal once the pieces of better ones are off the board. */
function outrankedCapture(position: Position, from: Square, to: Square): Move | undefined {
  const enemies = squaresIn(position[opposite(position.turn)]);
  const choices = [
    enemies,
    ...enemies.map((spared) => enemies.filter((enemy) => enemy !== spared)),
    ...enemies.map((enemy) => [enemy]),
  ];
  return (
    choices
      .flatMap((choice) => between(duel(position, from, choice), from, to) ?? [])
      // In the real position, a piece that was left out here may block the route.
      .find((move) => move.captures.length > 0 && routeOf(position, move) !== undefined)
  );
}

/** `undefined` if a legal move has these ends, or if there is no legal move at all. */
export function refusalOf(position: Position, from: Square, to: Square): Refusal | undefined {
  const legal = position.legalMoves();
  const [best] = legal;
  if (best === undefined || between(position, from, to) !== undefined) return undefined;
  if (position.pieceAt(from)?.colour !== position.turn) return { kind: "no-piece" };
  if (to !== from && position.pieceAt(to) !== null) return { kind: "occupied" };
  if (between(afresh(position, position.variant), from, to) !== undefined)
    return { kind: "king-run" };

  if (best.captures.length > 0) {
    const tried = outrankedCapture(position, from, to);
    if (tried !== undefined) return { kind: "lesser-capture", tried, better: best };
    const usual = between(afresh(position, "international"), from, to);
    if (usual !== undefined && usual.captures.length > 0) return { kind: "variant" };
  }
  return { kind: "other-moves", moves: legal.filter((move) => move.from === from) };
}
