// Moves in PDN, such as `32-28` and `28x19`. If two captures have the same start and end squares,
// all their landing squares are written.

import type { Kernel } from "../rules/kernel.js";
import type { Move } from "../rules/move.js";
import type { Position } from "../rules/position.js";
import { routeOf } from "../rules/route.js";
import type { Square } from "../rules/squares.js";
import { InputError, quoted } from "../system/errors.js";
import { refusalText } from "./refusal-text.js";

/**
 * Real files mix up `-` and `x`, and pad the squares with spaces or zeros. The number of squares is
 * limited, because the regular expression uses stack space for each square.
 */
export const MOVE_PATTERN = /\d\d?(?:[ \t\u00a0]*[-xX:×‐‑–—−]\s{0,4}\d\d?(?!\d)){1,40}/;

const WHOLE_MOVE = new RegExp(`^${MOVE_PATTERN.source}[!?]*$`);
const MAX_LISTED = 6;

export function makeMoveText(position: Position, move: Move): string {
  const { from, to } = move;
  if (move.captures.length === 0) return `${from}-${to}`;
  const rivals = position.legalMoves().filter((other) => other.from === from && other.to === to);
  const route = rivals.length > 1 ? routeOf(position, move) : undefined;
  return route === undefined ? `${from}x${to}` : [from, ...route].join("x");
}

/** Writes a line of moves that starts in `position`. */
export function makeLineText(position: Position, moves: readonly Move[]): string[] {
  let current = position;
  return moves.map((move) => {
    const text = makeMoveText(current, move);
    current = current.play(move);
    return text;
  });
}

/** The moves of a text such as `32-28 19-23`. */
export function splitMoves(moves: string): string[] {
  return moves === "" ? [] : moves.split(" ");
}

/** Extracts the numbers from a move or a list of squares, ignoring the separators. */
export function squaresNamed(text: string): Square[] {
  const squares: Square[] = [];
  let square = -1;
  for (let index = 0; index <= text.length; index++) {
    const digit = index < text.length ? text.charCodeAt(index) - 48 : -1;
    if (digit >= 0 && digit <= 9) {
      square = Math.max(square, 0) * 10 + digit;
    } else if (square >= 0) {
      squares.push(square);
      square = -1;
    }
  }
  return squares;
}

const SHORT_TEXTS = Array.from<string | undefined>({ length: 2 * 51 * 51 });

/**
 * Plays a move on the kernel's board, and returns the move in strict PDN. Plays nothing and returns
 * `undefined` unless `text` has just two squares, and exactly one legal move goes between them.
 */
export function playShortMove({ exports }: Kernel, text: string): string | undefined {
  const [from = 0, to = 0, further] = squaresNamed(text);
  if (further !== undefined || from < 1 || from > 50 || to < 1 || to > 50) return undefined;
  const taken = exports.playBetween(from, to);
  if (taken < 0) return undefined;
  return (SHORT_TEXTS[2 * (51 * from + to) + Math.sign(taken)] ??=
    `${from}${taken > 0 ? "x" : "-"}${to}`);
}

/**
 * Finds a capture written in Hub's form: from, to, then the pieces taken. A PDN path never lands on
 * a piece that it takes, so the two forms cannot be confused.
 */
function byPiecesTaken(position: Position, [from, to, ...taken]: readonly Square[]): Move[] {
  return position
    .legalMoves()
    .filter((move) => move.from === from && move.to === to)
    .filter(
      ({ captures }) =>
        captures.length === taken.length && captures.every((square) => taken.includes(square)),
    );
}

/** Returns the legal moves that match `text` (see `MOVE_PATTERN`). The text may omit landing squares. */
export function readingsOf(position: Position, text: string): Move[] {
  const squares = squaresNamed(text);
  const from = squares[0];
  const to = squares[squares.length - 1];
  const byEnds = position.legalMoves().filter((move) => move.from === from && move.to === to);
  if (squares.length === 2) return byEnds;

  const via = squares.slice(1, -1);
  const byPath = byEnds.filter((move) => routeOf(position, move, via) !== undefined);
  if (byPath.length === 0) return byPiecesTaken(position, squares);
  // Frisian captures of equal value can differ in length, so one route can be part of another.
  const complete = byPath.filter((move) => move.captures.length === via.length + 1);
  return complete.length > 0 ? complete : byPath;
}

function alternatives(position: Position, moves: readonly Move[]): string {
  const texts = moves.slice(0, MAX_LISTED).map((move) => makeMoveText(position, move));
  return texts.toSorted().join(" or ") + (moves.length > MAX_LISTED ? " or ..." : "");
}

function shown(text: string): string {
  return text.replace(/\s/g, "").slice(0, 60);
}

export function whyIllegal(position: Position, text: string): string {
  const legal = position.legalMoves();
  const message = `${shown(text)} is not legal`;
  if (legal[0] === undefined) return `${message}: the game is over`;
  const squares = squaresNamed(text);
  const reason = refusalText(position, squares[0] ?? 0, squares.at(-1) ?? 0);
  if (legal[0].captures.length === 0)
    return `${message} for ${position.turn}${reason === undefined ? "" : `: ${reason}`}`;
  const mustCapture = `${message}: ${position.turn} must capture with ${alternatives(position, legal)}`;
  return reason === undefined ? mustCapture : `${mustCapture}; ${reason}`;
}

export function whyAmbiguous(position: Position, text: string, readings: readonly Move[]): string {
  const count = readings.length === 2 ? "two" : readings.length;
  return `${shown(text)} fits ${count} captures; write ${alternatives(position, readings)}`;
}

/** Reads a move. Text that fits no legal move, or more than one, throws an `InputError`. */
export function parseMoveText(position: Position, text: string): Move {
  const trimmed = text.trim();
  if (!WHOLE_MOVE.test(trimmed)) {
    throw new InputError(`${quoted(text)} is not a move; write it like 32-28 or 28x19`);
  }
  const readings = readingsOf(position, trimmed);
  if (readings[0] === undefined) throw new InputError(whyIllegal(position, trimmed));
  if (readings.length > 1) throw new InputError(whyAmbiguous(position, trimmed, readings));
  return readings[0];
}
