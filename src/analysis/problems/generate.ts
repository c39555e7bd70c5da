// Finding problems: combinations in stored games, and endgames in the tables.

import { setImmediate } from "node:timers/promises";
import type { Solver } from "../../endgame/solver.js";
import { makeFen } from "../../notation/fen.js";
import { makeLineText } from "../../notation/move-text.js";
import { drawBelow } from "../../openings/seeds.js";
import { rulesKernel } from "../../rules/kernel-file.js";
import { Kernel } from "../../rules/kernel.js";
import type { Move } from "../../rules/move.js";
import { Position } from "../../rules/position.js";
import { setOf, squaresIn, type SquareSet } from "../../rules/squares.js";
import { positionOn, visitQuietPositions, type PlayedLine } from "../quiet-positions.js";
import { fewestPliesOf, gradeOf, GRADES, type Grade, type Kind, type Problem } from "./problem.js";
import { combinationIn, endgameIn } from "./soundness.js";

export interface Search {
  readonly solver: Solver;
  readonly count: number;
  readonly signal?: AbortSignal;
  readonly onProgress: (found: number) => void;
}

/** In a fuller position it cannot be proved that the other moves fail. */
const COMBINATION_PIECES = { fewest: 7, most: 16 };

/** A position is worth a proof search if its engine saw this much, though not ahead in material. */
const PROMISING_SCORE = 150;

const ENDGAME_ATTEMPTS = 2_000_000;
const CHECK_EVERY = 200;

/** The problems so far, of which no two are variations on one idea. */
class Shelf {
  private readonly found: Omit<Problem, "id">[] = [];
  private readonly spares: Omit<Problem, "id">[] = [];
  private readonly marks = new Set<string>();

  constructor(
    private readonly kind: Kind,
    private readonly count: number,
  ) {}

  get size(): number {
    return this.found.length;
  }

  /** Short problems are common, and are no longer looked for once there are enough for every need. */
  get fewestPlies(): number {
    if (this.found.length + this.spares.length < this.count) return 0;
    return fewestPliesOf(this.kind, GRADES.find((grade) => this.hasRoomFor(grade)) ?? "hard");
  }

  private hasRoomFor(grade: Grade): boolean {
    return (
      this.found.filter((problem) => problem.grade === grade).length < this.count / GRADES.length
    );
  }

  /** Two problems are near-duplicates if their lines meet in a position, or begin or end with the same moves. */
  offer(start: Position, moves: readonly Move[]): void {
    const line = makeLineText(start, moves);
    let position = start;
    const reached = moves.slice(0, -1).map((move) => (position = position.play(move)).key);
    const marks = [
      start.key,
      ...reached,
      `first ${line.slice(0, 2).join()}`,
      `last ${line.slice(-3).join()}`,
    ];
    if (marks.some((mark) => this.marks.has(mark))) return;

    const grade = gradeOf(this.kind, line.length);
    const shelf = this.hasRoomFor(grade) ? this.found : this.spares;
    if (shelf.length >= this.count) return;
    shelf.push({ kind: this.kind, grade, fen: makeFen(start), line });
    for (const mark of marks) this.marks.add(mark);
  }

  /** From easy to hard. A grade that came up short is made up for from the others. */
  problems(): Problem[] {
    const chosen = [...this.found, ...this.spares].slice(0, this.count);
    return chosen
      .toSorted((a, b) => a.line.length - b.line.length)
      .map((problem, index) => ({ id: `${this.kind[0]}${index + 1}`, ...problem }));
  }
}

async function collect(
  kind: Kind,
  candidates: Iterable<Position>,
  { solver, count, signal, onProgress }: Search,
): Promise<Problem[]> {
  const shelf = new Shelf(kind, count);
  let tried = 0;
  for (const position of count === 0 ? [] : candidates) {
    const line = (kind === "combination" ? combinationIn : endgameIn)(
      solver,
      position,
      shelf.fewestPlies,
    );
    if (line !== undefined) shelf.offer(position, line);
    if (shelf.size >= count) break;
    if (++tried % CHECK_EVERY !== 0) continue;
    onProgress(shelf.size);
    await setImmediate(undefined, { signal });
  }
  return shelf.problems();
}

function turned(set: SquareSet): SquareSet {
  return setOf(squaresIn(set).map((square) => 51 - square));
}

function withWhiteToMove(position: Position): Position {
  const { variant, turn, white, black, kings } = position;
  if (turn === "white") return position;
  return Position.of({
    variant,
    turn: "white",
    white: turned(black),
    black: turned(white),
    kings: turned(kings),
  });
}

function* promisingPositions(games: Iterable<PlayedLine>): Generator<Position> {
  const kernel = new Kernel(rulesKernel());
  for (const game of games) {
    if (game.variant !== "international") continue;
    const found: Position[] = [];
    visitQuietPositions(kernel, game, (turn, result, score) => {
      if (score === undefined ? result === 1 : score >= PROMISING_SCORE)
        found.push(positionOn(kernel, game.variant, turn));
    });
    yield* found
      .filter(
        ({ pieces }) => pieces >= COMBINATION_PIECES.fewest && pieces <= COMBINATION_PIECES.most,
      )
      .map(withWhiteToMove);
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

export function findCombinations(games: Iterable<PlayedLine>, search: Search): Promise<Problem[]> {
  return collect("combination", promisingPositions(games), search);
}

export function findEndgames(seed: number, search: Search): Promise<Problem[]> {
  return collect("endgame", randomEndings(seed), search);
}
