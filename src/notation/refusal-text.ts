// Explains why a move is illegal. The rules are not repeated here. Instead, the kernel is asked
// about slightly changed positions, and the change that makes the move legal gives the reason.

import { opposite } from "../rules/colour.js";
import type { Move } from "../rules/move.js";
import { Position } from "../rules/position.js";
import { routeOf } from "../rules/route.js";
import { setOf, squaresIn, type Square } from "../rules/squares.js";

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

/** What a capture takes, such as `2 men and 1 king`. */
function capturedText(position: Position, { captures }: Move): string {
  const kings = captures.filter((square) => position.pieceAt(square)?.king).length;
  const men = captures.length - kings;
  return [
    ...(men === 0 ? [] : [`${men} ${men === 1 ? "man" : "men"}`]),
    ...(kings === 0 ? [] : [`${kings} ${kings === 1 ? "king" : "kings"}`]),
  ].join(" and ");
}

function comparison(position: Position, tried: Move, better: Move): string {
  const [less, more] = [capturedText(position, tried), capturedText(position, better)];
  return less === more
    ? "of equal captures, one by a king comes first"
    : `a capture must take the most, which is ${more} here, and this takes ${less}`;
}

/**
 * Explains why `from`-`to` is illegal. Returns `undefined` if the move is legal, if the game is over,
 * or if listing the compulsory captures is enough.
 */
export function refusalText(position: Position, from: Square, to: Square): string | undefined {
  const legal = position.legalMoves();
  const [best] = legal;
  if (best === undefined || between(position, from, to) !== undefined) return undefined;
  if (position.pieceAt(from)?.colour !== position.turn)
    return `there is no ${position.turn} piece on ${from}`;
  if (to !== from && position.pieceAt(to) !== null) return `${to} is not empty`;
  if (between(withoutKingRuns(position, position.variant), from, to) !== undefined)
    return "this king has made as many moves in a row as it may while its side has men";

  if (best.captures.length === 0) {
    const ends = legal
      .flatMap((move) => (move.from === from ? move.to : []))
      .toSorted((a, b) => a - b);
    return `the piece on ${from} ${ends.length === 0 ? "cannot move" : `can go only to ${ends.join(", ")}`}`;
  }
  const tried = outrankedCapture(position, from, to);
  if (tried !== undefined) return comparison(position, tried, best);
  const usual = between(withoutKingRuns(position, "international"), from, to);
  if (usual === undefined || usual.captures.length === 0) return undefined;
  return `in ${position.variant} this capture may not end on ${to}`;
}
