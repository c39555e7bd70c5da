// Finds problems: combinations in stored games, and endgames in the tablebase.

import { setImmediate } from "node:timers/promises";
import type { Solver } from "../../endgame/solver.js";
import { GameReplay, type PlayedLine } from "../../game/replay.js";
import { makeFen } from "../../notation/fen.js";
import { makeLineText } from "../../notation/move-text.js";
import { drawBelow } from "../../openings/seeds.js";
import type { Move } from "../../rules/move.js";
import { Position } from "../../rules/position.js";
import { setOf, squaresIn, type SquareSet } from "../../rules/squares.js";
import { minPliesOf, gradeOf, GRADES, type Grade, type Kind, type Problem } from "./problem.js";
import { combinationIn, endgameIn } from "./soundness.js";

export interface ProblemSearch {
  readonly solver: Solver;
  readonly count: number;
  readonly signal?: AbortSignal;
  readonly onProgress: (found: number) => void;
}

/** With more pieces, the solver cannot prove that the other moves fail to win. */
const COMBINATION_PIECES = { min: 7, max: 16 };

/** The solver tries a position only if the engine scored it at least this high during the game. */
const PROMISING_SCORE = 150;

const ENDGAME_ATTEMPTS = 2_000_000;
const CHECK_EVERY = 200;

/** The problems chosen so far: an equal share of each grade, and no near-duplicates. */
class Selection {
  private readonly found: Omit<Problem, "id">[] = [];
  private readonly surplus: Omit<Problem, "id">[] = [];
  private readonly signatures = new Set<string>();

  constructor(
    private readonly kind: Kind,
    private readonly count: number,
  ) {}

  get size(): number {
    return this.found.length;
  }

  /**
   * The minimum solution length to look for. Once there are `count` problems, only the difficulty
   * grades that still lack problems are searched.
   */
  get minPlies(): number {
    if (this.found.length + this.surplus.length < this.count) return 0;
    return minPliesOf(this.kind, GRADES.find((grade) => this.hasRoomFor(grade)) ?? "hard");
  }

  private hasRoomFor(grade: Grade): boolean {
    return (
      this.found.filter((problem) => problem.grade === grade).length < this.count / GRADES.length
    );
  }

  /**
   * Adds a problem, unless it is too similar to an earlier one. Two problems are too similar if
   * their solutions share a position, the first two plies or the last three plies.
   */
  offer(start: Position, moves: readonly Move[]): void {
    const line = makeLineText(start, moves);
    let position = start;
    const reached = moves.slice(0, -1).map((move) => (position = position.play(move)).key);
    const signatures = [
      start.key,
      ...reached,
      `first ${line.slice(0, 2).join()}`,
      `last ${line.slice(-3).join()}`,
    ];
    if (signatures.some((signature) => this.signatures.has(signature))) return;

    const grade = gradeOf(this.kind, line.length);
    const list = this.hasRoomFor(grade) ? this.found : this.surplus;
    if (list.length >= this.count) return;
    list.push({ kind: this.kind, grade, fen: makeFen(start), line });
    for (const signature of signatures) this.signatures.add(signature);
  }

  /**
   * Sorted from easy to hard. If a grade has too few problems, extra ones from the other grades fill
   * the gap.
   */
  problems(): Problem[] {
    const chosen = [...this.found, ...this.surplus].slice(0, this.count);
    return chosen
      .toSorted((a, b) => a.line.length - b.line.length)
      .map((problem, index) => ({ id: `${this.kind[0]}${index + 1}`, ...problem }));
  }
}

async function collect(
  kind: Kind,
  candidates: Iterable<Position>,
  { solver, count, signal, onProgress }: ProblemSearch,
): Promise<Problem[]> {
  const selection = new Selection(kind, count);
  let tried = 0;
  for (const position of count === 0 ? [] : candidates) {
    const line = (kind === "combination" ? combinationIn : endgameIn)(
      solver,
      position,
      selection.minPlies,
    );
    if (line !== undefined) selection.offer(position, line);
    if (selection.size >= count) break;
    if (++tried % CHECK_EVERY !== 0) continue;
    onProgress(selection.size);
    await setImmediate(undefined, { signal });
  }
  return selection.problems();
}

function rotated(set: SquareSet): SquareSet {
  return setOf(squaresIn(set).map((square) => 51 - square));
}

function withWhiteToMove(position: Position): Position {
  const { variant, turn, white, black, kings } = position;
  if (turn === "white") return position;
  return Position.of({
    variant,
    turn: "white",
    white: rotated(black),
    black: rotated(white),
    kings: rotated(kings),
  });
}

function* promisingPositions(games: Iterable<PlayedLine>): Generator<Position> {
  const replay = new GameReplay();
  for (const game of games) {
    if (game.variant !== "international") continue;
    replay.read(game);
    for (const ply of replay.quietPlies()) {
      const [score, pieces] = [replay.scoreAt(ply), replay.pieces(ply)];
      const won = replay.resultAt(ply, game.result) === 1;
      const promising = Number.isNaN(score) ? won : score >= PROMISING_SCORE;
      if (promising && pieces >= COMBINATION_PIECES.min && pieces <= COMBINATION_PIECES.max)
        yield withWhiteToMove(replay.position(ply));
    }
  }
}

function* randomEndings(seed: number): Generator<Position> {
  for (let attempt = 0; attempt < ENDGAME_ATTEMPTS; attempt++) {
    const draw = (bound: number, ...parts: number[]): number =>
      drawBelow(bound, seed, attempt, ...parts);
    const squares = [0, 1, 2, 3].map((piece) => 1 + draw(50, piece));
    if (new Set(squares).size < squares.length) continue;
    const whites = 1 + draw(3, 4);
    const kings = squares.filter(
      (square, piece) => draw(3, 5, piece) === 0 || (piece < whites ? square <= 5 : square > 45),
    );
    const [white, black] = [setOf(squares.slice(0, whites)), setOf(squares.slice(whites))];
    yield Position.of({
      variant: "international",
      turn: "white",
      white,
      black,
      kings: setOf(kings),
    });
  }
}

export function findCombinations(
  games: Iterable<PlayedLine>,
  search: ProblemSearch,
): Promise<Problem[]> {
  return collect("combination", promisingPositions(games), search);
}

export function findEndgames(seed: number, search: ProblemSearch): Promise<Problem[]> {
  return collect("endgame", randomEndings(seed), search);
}
