// Scores the moves of one game with any engine that gives scores (the judge). Each move is scored
// by a search of the position after it. The moves are scored from last to first, so that a
// combination which the judge sees late is still blamed on the move that allowed it. The Analysis
// page runs this code in the browser, so it imports nothing of Node's.

import { pliesToEnd, WIN } from "../../engines/engine.js";
import { makeLineText } from "../../notation/move-text.js";
import { Game } from "../../rules/game.js";
import { sameMove, type Move } from "../../rules/move.js";
import type { Judgement } from "../../store/reviews.js";
import type { ScoringSearch } from "../score-scale.js";
import { markFor } from "./marks.js";

const LINE_PLIES = 12;

/** A score for the side to move, and the expected line of play. */
interface Valued {
  readonly score: number;
  readonly line: readonly Move[];
}

/** Converts a score to the previous ply: negates it, and makes a forced result one ply longer. */
export function backedUp(score: number): number {
  return (pliesToEnd(score) === undefined ? 0 : Math.sign(score)) - score;
}

async function searched(game: Game, search: ScoringSearch): Promise<Valued | undefined> {
  const { score, line, scored } = await search(game);
  return scored ? { score: Math.round(score), line } : undefined;
}

/** Scores a position. Forced moves are played first, because many engines do not score them. */
async function valueOf(game: Game, search: ScoringSearch): Promise<Valued | undefined> {
  const winner = game.outcome()?.winner;
  if (winner === null) return { score: 0, line: [] };
  if (winner !== undefined) return { score: winner === game.position.turn ? WIN : -WIN, line: [] };
  const [move, another] = game.position.legalMoves();
  return move !== undefined && another === undefined
    ? valueOfMove(game, move, search)
    : searched(game, search);
}

async function valueOfMove(
  game: Game,
  move: Move,
  search: ScoringSearch,
): Promise<Valued | undefined> {
  const reply = await valueOf(game.after(move), search);
  return reply && { score: backedUp(reply.score), line: [move, ...reply.line] };
}

/**
 * Finds the best move other than the move played. The engine's preferred move is used if a search
 * of the position after that move confirms its score. Otherwise every move is searched.
 */
async function alternativeTo(
  played: Move,
  game: Game,
  opinion: Valued,
  search: ScoringSearch,
): Promise<Valued | undefined> {
  const [choice = played] = opinion.line;
  const chosen = sameMove(choice, played) ? undefined : await valueOfMove(game, choice, search);
  if (chosen !== undefined && markFor(opinion.score, chosen.score) === undefined) return chosen;
  const others = game.position
    .legalMoves()
    .filter((move) => !sameMove(move, played) && !sameMove(move, choice));
  const values = await Promise.all(others.map((move) => valueOfMove(game, move, search)));
  return [chosen, ...values]
    .filter((value) => value !== undefined)
    .toSorted((a, b) => b.score - a.score)[0];
}

/**
 * `score` is the score of the move played. The returned `value` scores the position before the
 * move, and is used to judge the previous move.
 */
async function judgeMove(
  played: Move,
  score: number,
  game: Game,
  opinion: Valued,
  search: ScoringSearch,
): Promise<{ judgement: Judgement; value: number }> {
  if (markFor(opinion.score, score) === undefined) {
    const agreed = sameMove(opinion.line[0] ?? played, played);
    const judgement = { score, best: agreed ? score : Math.max(score, opinion.score) };
    // The previous move is judged with the score from the search of this position. The score of the
    // move played replaces it only if that score is much higher. If it always did, many small
    // differences would add up to a mistake that nobody made.
    const surprise = markFor(score, opinion.score) !== undefined;
    return { judgement, value: surprise ? score : opinion.score };
  }

  const better = await alternativeTo(played, game, opinion, search);
  const best = Math.max(score, better?.score ?? score);
  if (better === undefined || markFor(best, score) === undefined)
    return { judgement: { score, best }, value: best };
  const line = makeLineText(game.position, better.line.slice(0, LINE_PLIES)).join(" ");
  return { judgement: { score, best, line }, value: best };
}

/** Returns a judgement for each ply, or `null` in the opening and where the judge gives no score. */
export async function judgeGame(
  whole: Game,
  openingPlies: number,
  search: ScoringSearch,
): Promise<(Judgement | null)[]> {
  const judgements: (Judgement | null)[] = whole.moves.map(() => null);
  if (openingPlies >= whole.moves.length) return judgements;

  let reached = new Game(whole.start);
  const turns = whole.moves
    .map((played, ply) => {
      const game = reached;
      reached = game.after(played);
      return { played, ply, game, forced: game.position.legalMoves().length === 1 };
    })
    .slice(openingPlies);
  const [end, ...opinions] = await Promise.all([
    valueOf(whole, search),
    ...turns.map(async ({ game, forced }) => (forced ? undefined : searched(game, search))),
  ]);

  let value = end?.score;
  for (const { played, ply, game, forced } of turns.toReversed()) {
    const opinion = opinions[ply - openingPlies];
    const score = value === undefined ? undefined : backedUp(value);
    if (score === undefined) value = opinion?.score;
    else if (opinion === undefined) {
      judgements[ply] = { score };
      value = forced ? score : undefined;
    } else {
      const judged = await judgeMove(played, score, game, opinion, search);
      judgements[ply] = judged.judgement;
      value = judged.value;
    }
  }
  return judgements;
}
