// Summarises the stored game reviews by one engine: totals for each player, and a list of mistakes.

import type { PdnFault } from "../../archive/pdn-file.js";
import { splitMoves } from "../../notation/move-text.js";
import { UNKNOWN_PLAYER } from "../../notation/pdn-tags.js";
import { whitePlays } from "../../results/tally.js";
import type { Colour } from "../../rules/colour.js";
import { findGame, type GameKey } from "../../store/games.js";
import { reviewBy, type Judge, type Judgement } from "../../store/reviews.js";
import type { Store } from "../../store/store.js";
import { LossTally, mistakeIn, type MistakeMark } from "./marks.js";

export interface Mistake {
  readonly run: number;
  /**
   * `pairing` is the index of the pairing in the run, and `number` is the index of the game in that
   * pairing. Both start at 0.
   */
  readonly pairing: number;
  readonly number: number;
  /** The ply of the mistake, from 1. */
  readonly ply: number;
  readonly player: string;
  readonly colour: Colour;
  readonly move: string;
  readonly mark: MistakeMark;
  readonly better: string;
  /** The better line, which begins with `better`. */
  readonly line: readonly string[];
  /** The scores after the better move and after the one played, in hundredths of a man for the player. */
  readonly betterScore: number;
  readonly score: number;
  /** The difference between the two scores, after each is capped at three men. */
  readonly loss: number;
}

export interface ReviewedMove {
  /** From 1. */
  readonly ply: number;
  readonly colour: Colour;
  readonly move: string;
  /**
   * The score after the move, in hundredths of a man for the side that moved. It is `null` for a
   * book move, or if the judge gave no score.
   */
  readonly score: number | null;
  /** The score after the best move. It is also `null` for a forced move. */
  readonly bestScore: number | null;
  readonly mark: MistakeMark | null;
}

export interface ReviewedGame {
  /** For PDN files, `run` is the file's place from 1, and `number` the game's place in it from 0. */
  readonly run: number;
  readonly pairing: number;
  readonly number: number;
  readonly white: string;
  readonly black: string;
  readonly moves: readonly ReviewedMove[];
}

export interface ReviewedPlayer {
  readonly name: string;
  readonly games: number;
  /** The number of moves judged. This excludes book moves, forced moves and decided positions. */
  readonly moves: number;
  /** The mean loss of the judged moves, in hundredths of a man. */
  readonly meanLoss: number | null;
  /** The moves marked `?!`, `?` and `??`. */
  readonly dubious: number;
  readonly mistakes: number;
  readonly blunders: number;
}

export interface ReviewReport {
  readonly judge: string;
  /** The search limit of the review, such as `nodes=100000`. */
  readonly limit: string;
  /** The games that pass the filter and have a review by this judge, old or new. */
  readonly reviewed: number;
  /** How many of the reviewed games were newly reviewed by this call. */
  readonly added: number;
  /** Sorted with the smallest mean loss first. */
  readonly players: readonly ReviewedPlayer[];
  /** Sorted by run, then by the order in which the games were scheduled, then by ply. */
  readonly mistakes: readonly Mistake[];
  /** The reviewed games, in the same order. */
  readonly games: readonly ReviewedGame[];
  /** The games of PDN files that could not be read. */
  readonly rejected: readonly PdnFault[];
}

function scoresOf(judgement: Judgement | null): Omit<ReviewedMove, "ply" | "colour" | "move"> {
  return {
    score: judgement?.score ?? null,
    bestScore: judgement?.best ?? null,
    mark: (judgement && mistakeIn(judgement)?.mark) ?? null,
  };
}

/** @internal */
export function reviewReport(
  store: Store,
  keys: readonly GameKey[],
  judge: Judge,
  names: ReadonlyMap<number, string>,
  { added, listsGames }: { readonly added: number; readonly listsGames: boolean },
): ReviewReport {
  const tallies = new Map<number, LossTally>();
  const tallyOf = (player: number): LossTally => {
    const tally = tallies.get(player) ?? new LossTally();
    tallies.set(player, tally);
    return tally;
  };
  const nameOf = (player: number): string => names.get(player) ?? UNKNOWN_PLAYER;

  const mistakes: Mistake[] = [];
  const games: ReviewedGame[] = [];
  let reviewed = 0;
  for (const key of keys) {
    const [game, review] = [findGame(store, key), reviewBy(store, key, judge)];
    if (game === undefined || review === undefined) continue;
    reviewed++;
    for (const player of new Set([game.white, game.black])) tallyOf(player).games++;
    const moves: ReviewedMove[] = [];
    if (listsGames)
      games.push({ ...key, white: nameOf(game.white), black: nameOf(game.black), moves });
    for (const [index, move] of splitMoves(game.moves).entries()) {
      const judgement = review.moves[index] ?? null;
      const colour = whitePlays(game, index) ? "white" : "black";
      moves.push({ ply: index + 1, colour, move, ...scoresOf(judgement) });
      if (judgement === null) continue;
      tallyOf(game[colour]).add(judgement);
      const marked = mistakeIn(judgement);
      if (marked === undefined) continue;
      const { mark, best: betterScore, score, loss } = marked;
      const line = splitMoves(marked.line);
      const [better = ""] = line;
      const place = { ...key, ply: index + 1, player: nameOf(game[colour]) };
      mistakes.push({ ...place, colour, move, mark, better, line, betterScore, score, loss });
    }
  }

  const players = [...tallies]
    .map(([player, { games: played, moves, meanLoss, marks }]) => {
      const { "?!": dubious, "?": marked, "??": blunders } = marks;
      return {
        name: nameOf(player),
        games: played,
        moves,
        meanLoss,
        dubious,
        mistakes: marked,
        blunders,
      };
    })
    .toSorted((a, b) => (a.meanLoss ?? Number.MAX_VALUE) - (b.meanLoss ?? Number.MAX_VALUE));
  return {
    judge: judge.name,
    limit: judge.limit,
    reviewed,
    added,
    players,
    mistakes,
    games,
    rejected: [],
  };
}
