// Ending a game early, by the tables or on the engines' own scores. A move with no score breaks a
// run of scores, and is not taken for 0. A forced move is passed over, since few engines search it.

import type { Solver } from "../endgame/solver.js";
import { byColour, opposite, type Colour } from "../rules/colour.js";
import type { Game } from "../rules/game.js";
import type { Ending } from "./ending.js";

export interface ResignRule {
  /** An engine resigns when it has been at least this far behind, */
  readonly score: number;
  /** by its own account, for this many moves in a row, */
  readonly moves: number;
  /** and, with 2, when its opponent has claimed the same lead for as long. */
  readonly sides: number;
}

export interface DrawRule {
  /** A game is drawn when both engines have scored it within this much of level */
  readonly score: number;
  /** for this many moves, of two plies each, */
  readonly moves: number;
  /** but not before each has made this many. */
  readonly after: number;
}

export interface AdjudicationRules {
  readonly resign: ResignRule | null;
  readonly draw: DrawRule | null;
  /** A game is drawn after this many moves by each engine. Some variants have no other bound. */
  readonly maxMoves: number;
  /** A game ends when it reaches the endgame tables of so many pieces. */
  readonly tablebase?: number;
  /**
   * Whether `resign` and `draw` pass over forced moves. A stored run that lacks this setting counts
   * them like any other move, and must go on doing so when it is resumed.
   */
  readonly skipForced?: boolean;
  /** Whether an engine's claim of a draw is weighed. In a stored run that lacks this, it forfeits. */
  readonly drawClaims?: boolean;
  /** Whether the variant decides if a repetition draws. In a stored run that lacks this, it always does. */
  readonly repetitionByVariant?: boolean;
}

/** A move just made. Plies count from 1 at the end of the opening, and scores are the mover's. */
export interface ScoredPly {
  readonly ply: number;
  readonly mover: Colour;
  readonly score: number | undefined;
  /** Whether it was the only legal move. */
  readonly forced: boolean;
}

export type Adjudicator = (ply: ScoredPly) => Ending | undefined;

/** @internal */
export function resignByScore(rule: ResignRule): Adjudicator {
  const behind = byColour(() => 0);
  const ahead = byColour(() => 0);
  const resigns = (colour: Colour): boolean =>
    behind[colour] >= rule.moves && (rule.sides === 1 || ahead[opposite(colour)] >= rule.moves);
  const detail = `a score of -${rule.score} or worse for ${rule.moves} moves`;

  return ({ mover, score }) => {
    behind[mover] = score !== undefined && score <= -rule.score ? behind[mover] + 1 : 0;
    ahead[mover] = score !== undefined && score >= rule.score ? ahead[mover] + 1 : 0;
    if (resigns(mover)) return { winner: opposite(mover), reason: "resignation", detail };
    return resigns(opposite(mover)) ? { winner: mover, reason: "resignation", detail } : undefined;
  };
}

/** @internal */
export function drawByScore(rule: DrawRule): Adjudicator {
  let level = byColour(() => 0);
  const detail = `scores within ${rule.score} for ${rule.moves} moves`;

  return ({ ply, mover, score }) => {
    if (score !== undefined && Math.abs(score) <= rule.score) level[mover]++;
    else level = byColour(() => 0);
    // An engine whose moves were all forced has not given its opinion.
    const agreed = level.white > 0 && level.black > 0;
    const drawn = agreed && ply >= 2 * rule.after && level.white + level.black >= 2 * rule.moves;
    return drawn ? { winner: null, reason: "level-score", detail } : undefined;
  };
}

function drawByLength(moves: number): Adjudicator {
  return ({ ply }) =>
    ply >= 2 * moves ? { winner: null, reason: "move-limit", detail: `${moves} moves` } : undefined;
}

/** Enough to show that the 25-move rule does not spoil a long win. */
const PROOF_NODES = 200_000;

/** The solver's result for a game that is within its tables, if it has one. */
export function endingByTables(solver: Solver, game: Game): Ending | undefined {
  const plies = solver.lookUp(game);
  if (plies === undefined) return undefined;
  if (plies === "draw") return { winner: null, reason: "tablebase" };

  // After a king's move, earlier positions could make a repetition out of the winning line.
  const { position, moves } = game;
  const last = moves.at(-1);
  if (last?.captures.length === 0 && position.pieceAt(last.to)?.king === true) return undefined;
  const side = plies % 2 === 1 ? position.turn : opposite(position.turn);
  if (solver.prove(game, { side, drawSuffices: false }, { nodes: PROOF_NODES }) === undefined)
    return undefined;
  return { winner: side, reason: "tablebase", detail: `a win in ${plies} plies` };
}

/** All of a run's rules, fresh for one game. */
export function adjudicatorFor(rules: AdjudicationRules): Adjudicator {
  const { resign, draw, maxMoves, skipForced = false } = rules;
  const resigned = resign === null ? undefined : resignByScore(resign);
  const level = draw === null ? undefined : drawByScore(draw);
  const tooLong = drawByLength(maxMoves);
  return (ply) => {
    if (skipForced && ply.forced) return tooLong(ply);
    return resigned?.(ply) ?? level?.(ply) ?? tooLong(ply);
  };
}
