// An engine's claim of a draw, made on its turn in place of a move.

import type { Solver } from "../endgame/solver.js";
import type { Game } from "../rules/game.js";
import { REASONS } from "./ending.js";

/** An opponent that scores itself no higher than this, in hundredths of a man, expects no win. */
const LEVEL_SCORE = 10;

/** Its scores must say so for this many moves, as one alone may be a passing dip. */
const LEVEL_MOVES = 3;

export interface DrawEvidence {
  readonly tables: Solver | undefined;
  /** The scores that the opponent has given in this game, from its own view. */
  readonly opponentScores: readonly number[];
  /** The run's own measure of a level score, if it has one. */
  readonly levelScore: number | undefined;
}

/** Whether the claim stands, and why. */
export function weighDrawClaim(
  game: Game,
  { tables, opponentScores, levelScore = LEVEL_SCORE }: DrawEvidence,
): { stands: boolean; detail: string } {
  for (const move of game.position.legalMoves()) {
    const outcome = game.after(move).outcome();
    if (outcome?.winner === null)
      return { stands: true, detail: `its next move draws by ${REASONS[outcome.reason].words}` };
  }
  const plies = tables?.lookUp(game);
  if (plies === "draw") return { stands: true, detail: "the endgame tables agree" };
  if (plies !== undefined) {
    return plies % 2 === 1
      ? { stands: true, detail: "by the endgame tables it even wins" }
      : { stands: false, detail: `by the endgame tables it loses in ${plies} plies` };
  }
  const last = opponentScores.slice(-LEVEL_MOVES);
  return last.length === LEVEL_MOVES && last.every((score) => score <= levelScore)
    ? { stands: true, detail: "its opponent's scores agree" }
    : { stands: false, detail: "neither the rules, the tables nor its opponent's scores agree" };
}
