// Explains why a move is illegal. The rules are not repeated here. Instead, the kernel is asked
// about slightly changed positions, and the change that makes the move legal gives the reason.

import { opposite } from "./colour.js";
import type { Move } from "./move.js";
import { Position } from "./position.js";
import { routeOf } from "./route.js";
import { setOf, squaresIn, type Square } from "./squares.js";

export type Refusal =
  | { readonly kind: "no-piece" }
  | { readonly kind: "occupied" }
  /** The move is illegal only because this king has made too many consecutive moves. */
  | { readonly kind: "king-run" }
  /** The move is a capture, but the `better` capture has priority. */
  | { readonly kind: "lesser-capture"; readonly tried: Move; readonly better: Move }
  /** International draughts has this capture, but the variant does not. */
  | { readonly kind: "variant" }
  /** The move is not among the piece's legal moves, which are listed in `moves`. */
  | { readonly kind: "other-moves"; readonly moves: readonly Move[] };

function between(position: Position, from: Square, to: Square): Move | undefined {
  return position.legalMoves().find((move) => move.from === from && move.to === to);
}

/** The same position in `variant`, with the Frisian counts of consecutive king moves reset. */
function withoutKingRuns(
  { turn, white, black, kings }: Position,
  variant: Position["variant"],
): Position {
  return Position.of({ variant, turn, white, black, kings });
}

/** Returns a position with only the piece on `from` and the given enemy pieces. */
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

/** Finds a capture from `from` to `to` that is illegal only because another has priority. */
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

/** Explains why `from`-`to` is illegal. Returns `undefined` if it is legal or the game is over. */
export function refusalOf(position: Position, from: Square, to: Square): Refusal | undefined {
  const legal = position.legalMoves();
  const [best] = legal;
  if (best === undefined || between(position, from, to) !== undefined) return undefined;
  if (position.pieceAt(from)?.colour !== position.turn) return { kind: "no-piece" };
  if (to !== from && position.pieceAt(to) !== null) return { kind: "occupied" };
  if (between(withoutKingRuns(position, position.variant), from, to) !== undefined)
    return { kind: "king-run" };

  if (best.captures.length > 0) {
    const tried = outrankedCapture(position, from, to);
    if (tried !== undefined) return { kind: "lesser-capture", tried, better: best };
    const usual = between(withoutKingRuns(position, "international"), from, to);
    if (usual !== undefined && usual.captures.length > 0) return { kind: "variant" };
  }
  return { kind: "other-moves", moves: legal.filter((move) => move.from === from) };
}
