import type { Solver } from "../endgame/solver.js";
import type { Game } from "../rules/game.js";
import { REASONS } from "./ending.js";

/** An opponent whose score is at most this, in hundredths of a man, is not expecting to win. */
const LEVEL_SCORE = 10;

/** The opponent's score must stay at most `LEVEL_SCORE` for this many moves, to exclude noise. */
const LEVEL_MOVES = 3;

export interface DrawEvidence {
  readonly tables: Solver | undefined;
  readonly opponentScores: readonly number[];
  /** The score threshold of the run's draw adjudication, if it has one. */
  readonly levelScore: number | undefined;
}

/** Decides whether a draw claim is accepted, and gives the reason. */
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
