// Predicts what an engine with a given bug would play. `engine check` uses the prediction to choose
// positions and to name a bug. Whether a move is legal is always decided by the kernel.

import type { Move } from "../../rules/move.js";
import { columnOf, rowOf, squareAt, type Square } from "../../rules/squares.js";
import { rulesOf, type Variant } from "../../rules/variant.js";

/** One way to get the rules wrong. The empty object stands for the correct rules. */
export interface Mistake {
  readonly menStepBackwards?: true;
  readonly captureIsOptional?: true;
  readonly menCaptureOnlyForwards?: true;
  readonly menSpareKings?: true;
  readonly maxJumps?: number;
  readonly anyCaptureWillDo?: true;
  /** The value of a captured king, where a man is worth 100. */
  readonly kingWorth?: number;
  readonly capturingKingWorth?: number;
  readonly maxSlide?: number;
  readonly kingsSlideOnlyForwards?: true;
  readonly kingsCaptureOnlyForwards?: true;
  /** The greatest distance from a king to the piece that it captures. */
  readonly maxApproach?: number;
  readonly maxLanding?: number;
  readonly kingsPassOwnPieces?: true;
  readonly kingsJumpPairs?: true;
  readonly removesAtOnce?: true;
  readonly originStaysOccupied?: true;
  readonly ringErasesPiece?: true;
  readonly confusesSameEnds?: true;
  readonly removesOnePiece?: true;
  readonly kingsLoseCrown?: true;
  readonly crownStaysOnSquare?: true;
  readonly noCrownAfter?: "step" | "capture";
  readonly onFarRow?: "crowns" | "stops" | "flies";
  readonly noStraightCaptures?: true;
  readonly noStopBehindKing?: true;
}

export const MAN = 1;
export const KING = 2;

/** White is 1 and Black is -1. */
export type Side = 1 | -1;

export interface Board {
  readonly variant: Variant;
  readonly side: Side;
  /** For each square, `MAN` or `KING` multiplied by the piece's side, or 0. */
  readonly cells: readonly number[];
  /** Empty squares that the mistake `crownStaysOnSquare` has left marked as kings. */
  readonly crowns?: readonly Square[];
}

interface PredictedMove extends Move {
  readonly passesFarRow?: boolean;
}

export const SQUARES = Array.from({ length: 50 }, (_, index) => index + 1);

/** The two upward diagonals, the two downward ones, and then the four directions of Frisian. */
const DIRECTIONS = [
  [-1, -1],
  [-1, 1],
  [1, -1],
  [1, 1],
  [-2, 0],
  [2, 0],
  [0, -2],
  [0, 2],
] as const;

const ALL_RAYS = [0, ...SQUARES].map((square) =>
  DIRECTIONS.map(([down, right]) =>
    [1, 2, 3, 4, 5, 6, 7, 8, 9].flatMap(
      (steps) => squareAt(rowOf(square) + steps * down, columnOf(square) + steps * right) ?? [],
    ),
  ),
);
const DIAGONAL_RAYS = ALL_RAYS.map((rays) => rays.slice(0, 4));

/** The lines from a square along which a piece captures, each with its nearest square first. */
export function captureRays(variant: Variant, square: Square): readonly (readonly Square[])[] {
  return (rulesOf(variant) === "frisian" ? ALL_RAYS : DIAGONAL_RAYS)[square] ?? [];
}

export function isFarRow(side: Side, square: Square): boolean {
  return side === 1 ? square <= 5 : square >= 46;
}

function isBackward(side: Side, from: Square, to: Square): boolean {
  return side * (rowOf(to) - rowOf(from)) > 0;
}

function addCaptures(board: Board, from: Square, mistake: Mistake, found: PredictedMove[]): void {
  const { cells, side, variant } = board;
  const taken: Square[] = [];
  const isEmpty = (square: Square | undefined): boolean =>
    square !== undefined &&
    (cells[square] === 0 ||
      (square === from && !mistake.originStaysOccupied) ||
      (mistake.removesAtOnce === true && taken.includes(square)));
  const isEnemy = (square = 0): boolean =>
    side * (cells[square] ?? 0) < 0 && !taken.includes(square);

  /** Returns whether the piece can jump from `at`. */
  function jumpFrom(at: Square, king: boolean, passesFarRow: boolean): boolean {
    if (taken.length >= (mistake.maxJumps ?? Infinity)) return false;
    let jumped = false;
    for (const ray of captureRays(mistake.noStraightCaptures ? "international" : variant, at)) {
      let index = 0;
      if (king) {
        while (
          isEmpty(ray[index]) ||
          (mistake.kingsPassOwnPieces && side * (cells[ray[index] ?? 0] ?? 0) > 0)
        )
          index++;
      }
      const victim = ray[index];
      if (victim === undefined || !isEnemy(victim) || index >= (mistake.maxApproach ?? 9)) continue;
      const takesKing = cells[victim] === -side * KING;
      if (!king && mistake.menSpareKings && takesKing) continue;
      const onlyForwards = king ? mistake.kingsCaptureOnlyForwards : mistake.menCaptureOnlyForwards;
      if (onlyForwards && isBackward(side, at, victim)) continue;

      const before = taken.length;
      taken.push(victim);
      if (king && mistake.kingsJumpPairs && isEnemy(ray[index + 1])) taken.push(ray[++index] ?? 0);
      const stopsBehind = variant === "killer" && takesKing && !mistake.noStopBehindKing;
      const reach = king ? (mistake.maxLanding ?? 9) : 1;
      for (let distance = 1; distance <= reach && isEmpty(ray[index + distance]); distance++) {
        const to = ray[index + distance] ?? 0;
        const onFarRow = isFarRow(side, to) && cells[from] === side * MAN;
        const effect = onFarRow ? mistake.onFarRow : undefined;
        const goesOn =
          effect !== "stops" && jumpFrom(to, king || effect === "flies", passesFarRow || onFarRow);
        if (!goesOn && (distance === 1 || !stopsBehind))
          found.push({ from, to, captures: taken.toSorted((a, b) => a - b), passesFarRow });
        jumped = true;
      }
      taken.length = before;
    }
    return jumped;
  }

  jumpFrom(from, cells[from] === side * KING, false);
}

function compulsory(board: Board, captures: PredictedMove[], mistake: Mistake): PredictedMove[] {
  if (mistake.anyCaptureWillDo || captures.length < 2) return captures;
  const { cells, side, variant } = board;
  const isFrisian = rulesOf(variant) === "frisian";
  const kingWorth =
    mistake.kingWorth ?? (isFrisian ? 198 : variant === "king-priority" ? 101 : 100);
  const capturingKingWorth = mistake.capturingKingWorth ?? (isFrisian ? 1 : 0);
  const worths = captures.map((move) =>
    move.captures.reduce(
      (sum, square) => sum + (cells[square] === -side * KING ? kingWorth : 100),
      cells[move.from] === side * KING ? capturingKingWorth : 0,
    ),
  );
  const best = Math.max(...worths);
  return captures.filter((_, index) => worths[index] === best);
}

/** A capture with several routes is listed once for each route. */
export function predictedMoves(board: Board, mistake: Mistake = {}): PredictedMove[] {
  const { cells, side } = board;
  const own = SQUARES.filter((square) => side * (cells[square] ?? 0) > 0);
  const captures: PredictedMove[] = [];
  for (const from of own) addCaptures(board, from, mistake, captures);
  const moves = compulsory(board, captures, mistake);
  if (moves.length > 0 && !mistake.captureIsOptional) return moves;
  for (const from of own) {
    const king = cells[from] === side * KING;
    const reach = king ? (mistake.maxSlide ?? 9) : 1;
    const goesBackwards = king ? !mistake.kingsSlideOnlyForwards : mistake.menStepBackwards;
    for (const ray of DIAGONAL_RAYS[from] ?? []) {
      for (let index = 0; index < reach; index++) {
        const to = ray[index];
        if (to === undefined || cells[to] !== 0) break;
        if (goesBackwards || !isBackward(side, from, to)) moves.push({ from, to, captures: [] });
      }
    }
  }
  return moves;
}

export function predictedBoard(board: Board, move: PredictedMove, mistake: Mistake = {}): Board {
  const { from, to } = move;
  const { side, variant, crowns = [] } = board;
  const rival =
    mistake.confusesSameEnds &&
    predictedMoves(board).find(
      (other) =>
        other.from === from && other.to === to && other.captures.join() !== move.captures.join(),
    );
  const { captures } = rival ?? move;
  const isCrowned =
    (isFarRow(side, to) && mistake.noCrownAfter !== (captures.length > 0 ? "capture" : "step")) ||
    (move.passesFarRow === true && mistake.onFarRow !== undefined) ||
    crowns.includes(to);
  const staysKing = board.cells[from] === side * KING && !mistake.kingsLoseCrown;
  const cells = [...board.cells];
  for (const square of mistake.removesOnePiece ? captures.slice(0, 1) : captures) cells[square] = 0;
  cells[from] = 0;
  cells[to] = side * (isCrowned || staysKing ? KING : MAN);
  if (mistake.ringErasesPiece) cells[from] = 0;
  const left =
    mistake.crownStaysOnSquare && captures.filter((square) => board.cells[square] === -side * KING);
  return { variant, side: side === 1 ? -1 : 1, cells, crowns: left && [...crowns, ...left] };
}
