// Checks that a position is a valid problem. The checks use the solver's proofs, never a score.

import type { Solver } from "../../endgame/solver.js";
import { Game } from "../../rules/game.js";
import type { Move } from "../../rules/move.js";
import type { Position } from "../../rules/position.js";
import { contains, squaresIn, type SquareSet } from "../../rules/squares.js";
import { sumOver } from "../../stats/counts.js";

const WIN_BUDGET = { nodes: 10_000 };
const REFUTATION_BUDGET = { nodes: 40_000 };

/** A position with fewer legal moves than this is too easy to be a problem. */
const MIN_MOVES = 3;
const SHORTEST_ENDGAME = 5;
const LONGEST_ENDGAME = 35;

function hasChoice(position: Position): boolean {
  const moves = position.legalMoves();
  return position.turn === "white" && moves.length >= MIN_MOVES && moves[0]?.captures.length === 0;
}

function isOnlyWin(solver: Solver, game: Game, winner: Move | undefined): boolean {
  const holds = (move: Move): boolean =>
    solver.prove(game.after(move), { side: "black", drawSuffices: true }, REFUTATION_BUDGET) !==
    undefined;
  return game.position
    .legalMoves()
    .every((move) => (move.from === winner?.from && move.to === winner.to) || holds(move));
}

/**
 * Cuts `line` before Black's first move that is not forced, and then drops the moves after White's
 * last capture.
 */
function forcedPart(start: Position, line: readonly Move[]): Move[] {
  let position = start;
  let end = 0;
  for (const [ply, move] of line.entries()) {
    if (position.turn === "black" && position.legalMoves().length > 1) break;
    if (position.turn === "white" && move.captures.length > 0) end = ply + 1;
    position = position.play(move);
  }
  return line.slice(0, end);
}

function materialLead({ white, black, kings }: Position): number {
  const worth = (side: SquareSet): number =>
    sumOver(squaresIn(side), (square) => (contains(kings, square) ? 3 : 1));
  return worth(white) - worth(black);
}

/**
 * A cheap test before the solver runs: whether White has a combination of at least `plies` plies.
 * Every Black reply must be a forced capture, and White must not be behind after the last capture.
 */
function hasShot(position: Position, plies: number): boolean {
  return position.legalMoves().some((move) => {
    const next = position.play(move);
    const [reply, other] = next.legalMoves();
    if (plies <= 1 && move.captures.length > 0 && (reply === undefined || materialLead(next) >= 0))
      return true;
    return (
      other === undefined &&
      reply !== undefined &&
      reply.captures.length > 0 &&
      hasShot(next.play(reply), plies - 2)
    );
  });
}

/**
 * Returns the solution if White is not ahead and can win only by a sacrifice. The solution must
 * have at least `minPlies` plies.
 */
export function combinationIn(
  solver: Solver,
  position: Position,
  minPlies: number,
): Move[] | undefined {
  if (
    !hasChoice(position) ||
    materialLead(position) > 0 ||
    !hasShot(position, Math.max(minPlies, 3))
  )
    return undefined;
  const game = new Game(position);
  if (solver.prove(game, { side: "white", drawSuffices: false }, WIN_BUDGET) === undefined)
    return undefined;
  const line = forcedPart(position, solver.solve(game, WIN_BUDGET).line);
  const sacrifices = (line[1]?.captures.length ?? 0) > 0;
  return sacrifices && line.length >= minPlies && isOnlyWin(solver, game, line[0])
    ? line
    : undefined;
}

/** If exactly one move wins, returns the shortest win against the longest defence. */
export function endgameIn(
  solver: Solver,
  position: Position,
  minPlies: number,
): readonly Move[] | undefined {
  const game = new Game(position);
  const plies = hasChoice(position) ? solver.lookUp(game) : undefined;
  if (
    typeof plies !== "number" ||
    plies % 2 === 0 ||
    plies < Math.max(minPlies, SHORTEST_ENDGAME) ||
    plies > LONGEST_ENDGAME
  )
    return undefined;
  const { line } = solver.solve(game, WIN_BUDGET);
  return isOnlyWin(solver, game, line[0]) ? line : undefined;
}
