// Adjudication ends a game early, using the tablebase or the engines' own scores. The rules that
// use scores count consecutive moves, and a move without a score resets that count. A forced move
// leaves the count unchanged, because few engines search such a move.

import type { Solver } from "../endgame/solver.js";
import { counted } from "../input/phrases.js";
import { byColour, opposite, type Colour } from "../rules/colour.js";
import type { Game } from "../rules/game.js";
import type { Ending } from "./ending.js";

export interface ResignRule {
  /** An engine resigns when its own score is at least this far below zero. */
  readonly score: number;
  /** The number of consecutive moves for which the score must be that low. */
  readonly moves: number;
  /** 1: only the loser's scores count. 2: the opponent's scores must agree, for as many moves. */
  readonly sides: number;
}

export interface DrawRule {
  /** A game is drawn when both engines' scores stay within this distance of zero. */
  readonly score: number;
  /** The number of consecutive moves, of two plies each, with both scores near zero. */
  readonly moves: number;
  /** No draw is adjudicated before each engine has made this many moves. */
  readonly after: number;
}

export interface AdjudicationRules {
  readonly resign: ResignRule | null;
  readonly draw: DrawRule | null;
  /** A game is drawn after this many moves by each engine. Some variants have no other limit. */
  readonly maxMoves: number;
  /** A game is adjudicated by the tablebase once it has at most this many pieces. */
  readonly tablebase?: number;
  /**
   * Whether `resign` and `draw` skip forced moves. Older stored runs lack this setting, and must
   * keep counting forced moves when they are resumed.
   */
  readonly skipForced?: boolean;
  /**
   * Whether the referee checks an engine's claim of a draw. Runs from earlier releases lack this
   * setting, and there an engine that claims a draw loses the game.
   */
  readonly drawClaims?: boolean;
  /**
   * Whether the variant's rules decide if a threefold repetition is a draw. Older runs lack this
   * setting, and there it is a draw in every variant.
   */
  readonly repetitionByVariant?: boolean;
}

/**
 * A move that was just made. `ply` is 1 for the first move after the opening. `score` comes from
 * the engine that moved, and is from its point of view.
 */
export interface ScoredPly {
  readonly ply: number;
  readonly mover: Colour;
  readonly score: number | undefined;
  readonly forced: boolean;
}

export type Adjudicator = (ply: ScoredPly) => Ending | undefined;

/** @internal */
export function resignByScore(rule: ResignRule): Adjudicator {
  const behind = byColour(() => 0);
  const ahead = byColour(() => 0);
  const resigns = (colour: Colour): boolean =>
    behind[colour] >= rule.moves && (rule.sides === 1 || ahead[opposite(colour)] >= rule.moves);
  const detail = `a score of -${rule.score} or worse for ${counted(rule.moves, "move")}`;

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
  const detail = `scores within ${rule.score} for ${counted(rule.moves, "move")}`;

  return ({ ply, mover, score }) => {
    if (score !== undefined && Math.abs(score) <= rule.score) level[mover]++;
    else level = byColour(() => 0);
    // Each engine must have reported a score. An engine with only forced moves has not.
    const agreed = level.white > 0 && level.black > 0;
    const drawn = agreed && ply >= 2 * rule.after && level.white + level.black >= 2 * rule.moves;
    return drawn ? { winner: null, reason: "level-score", detail } : undefined;
  };
}

/** The node budget for proving that the 25-move rule does not turn a long win into a draw. */
const PROOF_NODES = 200_000;

/** Returns the tablebase result of a game, or `undefined` if the tablebase cannot decide it yet. */
export function endingByTables(solver: Solver, game: Game): Ending | undefined {
  const plies = solver.lookUp(game);
  if (plies === undefined) return undefined;
  if (plies === "draw") return { winner: null, reason: "tablebase" };

  // After a king move, the winning line could repeat an earlier position, so do not adjudicate yet.
  const { position, moves } = game;
  const last = moves.at(-1);
  if (last?.captures.length === 0 && position.pieceAt(last.to)?.king === true) return undefined;
  const side = plies % 2 === 1 ? position.turn : opposite(position.turn);
  if (solver.prove(game, { side, drawSuffices: false }, { nodes: PROOF_NODES }) === undefined)
    return undefined;
  return { winner: side, reason: "tablebase", detail: `a win in ${counted(plies, "ply")}` };
}

/** Combines a run's adjudication rules. The returned function has state, so use one per game. */
export function adjudicatorFor(rules: AdjudicationRules): Adjudicator {
  const { resign, draw, maxMoves, skipForced = false } = rules;
  const resigned = resign === null ? undefined : resignByScore(resign);
  const level = draw === null ? undefined : drawByScore(draw);
  const tooLong: Ending = { winner: null, reason: "move-limit", detail: counted(maxMoves, "move") };
  return (move) => {
    const byScore = skipForced && move.forced ? undefined : (resigned?.(move) ?? level?.(move));
    return byScore ?? (move.ply >= 2 * maxMoves ? tooLong : undefined);
  };
}
