import type { Limit } from "../engines/limit.js";
import { isForfeit, REASON_NAMES } from "../game/ending.js";
import { unpackSearches, type Search } from "../game/searches.js";
import { pointsOfWhite } from "../notation/pdn-tags.js";
import { pentanomialOf, sumOver, type Counts, type Pentanomial } from "../stats/counts.js";
import type { StoredGame } from "../store/games.js";
import type { PlaySettings } from "../store/settings.js";
import type { Effort, Score, Tally } from "../store/tallies.js";
import { addOverruns } from "./overruns.js";

/** After this many pairs in a row that repeat earlier games, no new games are expected. */
export const MAX_REPLAY_STREAK = 16;

/** An SPRT for an Elo gain stops after this many pairs, if each pair was the same game twice. */
export const IDENTICAL_PAIRS = 300;

const FORFEITS = REASON_NAMES.filter(isForfeit);

function noScore(): Score {
  return { wins: 0, draws: 0, losses: 0 };
}

function noEffort(): Effort {
  return { moves: 0, timeMs: 0, longestMs: 0, searches: 0, depths: 0, nodes: 0, nodesMs: 0 };
}

export function emptyTally(): Tally {
  return {
    wins: 0,
    draws: 0,
    losses: 0,
    pairs: 0,
    pentanomial: [0, 0, 0, 0, 0],
    forfeited: [0, 0, 0, 0, 0],
    identicalPairs: 0,
    plies: 0,
    endings: {},
    effort: { first: noEffort(), second: noEffort() },
    stored: 0,
    replays: 0,
    replayStreak: 0,
    closed: null,
  };
}

export function gamesIn({ wins, draws, losses }: Score): number {
  return wins + draws + losses;
}

/** Returns the score from the opponent's point of view. */
export function reversed({ wins, draws, losses }: Score): Score {
  return { wins: losses, draws, losses: wins };
}

export function totalScore(scores: readonly Score[]): Score {
  const total = (field: keyof Score): number => sumOver(scores, (score) => score[field]);
  return { wins: total("wins"), draws: total("draws"), losses: total("losses") };
}

/** The first engine's score in only those games that ended in a forfeit. */
export function forfeitScore({ endings }: Tally): Score {
  return totalScore(FORFEITS.flatMap((reason) => endings[reason] ?? []));
}

/** Returns the counts for a pairing's statistics: its pairs, or its wins, draws and losses for a single game. */
export function countsOf(
  { single }: Pick<PlaySettings, "single">,
  { pentanomial, wins, draws, losses }: Tally,
): Counts {
  return single === true ? { wins, draws, losses } : { pentanomial };
}

type Placed = Pick<StoredGame, "number" | "result">;

function firstIsWhite({ number }: Placed): boolean {
  return number % 2 === 0;
}

/** The first engine's points for a game, on the scale of draughts: 2, 1 or 0. */
export function pointsOfFirst(game: Placed): number {
  const points = pointsOfWhite(game.result);
  return firstIsWhite(game) ? points : 2 - points;
}

function withPair(pentanomial: Pentanomial, points: number): Pentanomial {
  return pentanomialOf((cell) => pentanomial[cell] + (cell === points ? 1 : 0));
}

function addPoints(score: Score, points: number): void {
  if (points === 2) score.wins++;
  else if (points === 1) score.draws++;
  else score.losses++;
}

function addSearch(effort: Effort, { depth, nodes, timeMs }: Search): void {
  effort.moves++;
  effort.timeMs += timeMs;
  effort.longestMs = Math.max(effort.longestMs, timeMs);
  if (depth !== undefined) {
    effort.searches++;
    effort.depths += depth;
  }
  if (nodes !== undefined) {
    effort.nodes += nodes;
    effort.nodesMs += timeMs;
  }
}

/** Whether White makes the given ply of a game, counted from 0. */
export function whitePlays({ fen }: Pick<StoredGame, "fen">, ply: number): boolean {
  return (ply % 2 === 0) === (fen?.[0] !== "B");
}

export type Limits = Readonly<Record<"first" | "second", Limit>>;

function addGame(tally: Tally, game: StoredGame, limits: Limits): void {
  const points = pointsOfFirst(game);
  addPoints(tally, points);
  if (game.reason !== null) addPoints((tally.endings[game.reason] ??= noScore()), points);
  tally.plies += game.plies;

  const searches = game.searches === null ? [] : unpackSearches(game.searches);
  const opener = whitePlays(game, game.openingPlies) === firstIsWhite(game) ? "first" : "second";
  for (const side of ["first", "second"] as const) {
    const own = searches.filter((_, ply) => (ply % 2 === 0) === (side === opener));
    addOverruns(tally.effort[side], limits[side], own, game.timeFactor ?? 1);
    for (const search of own) addSearch(tally.effort[side], search);
  }
}

function addToWorker(tally: Tally, name: string, points: number, forfeited: boolean): void {
  const workers = (tally.workers ??= []);
  const worker = workers.find((known) => known.name === name) ?? {
    name,
    pentanomial: [0, 0, 0, 0, 0],
    forfeitedPairs: 0,
  };
  if (!workers.includes(worker)) workers.push(worker);
  worker.pentanomial = withPair(worker.pentanomial, points);
  worker.forfeitedPairs += Number(forfeited);
}

export function addPair(
  tally: Tally,
  [one, other]: readonly [StoredGame, StoredGame],
  limits: Limits,
): void {
  addGame(tally, one, limits);
  addGame(tally, other, limits);
  const points = pointsOfFirst(one) + pointsOfFirst(other);
  tally.pentanomial = withPair(tally.pentanomial, points);
  const forfeited = [one, other].some(({ reason }) => reason !== null && isForfeit(reason));
  if (forfeited) tally.forfeited = withPair(tally.forfeited, points);
  const identical = one.moves === other.moves && one.result === other.result && !forfeited;
  if (identical && tally.identicalPairs !== undefined) tally.identicalPairs++;
  if (other.worker !== null) addToWorker(tally, other.worker, points, forfeited);
  tally.pairs++;
  tally.replayStreak = 0;
}

/** Adds a single game. It counts as the pairing's only pair, but is not added to the pentanomial counts. */
export function addSingleGame(tally: Tally, game: StoredGame, limits: Limits): void {
  addGame(tally, game, limits);
  const forfeited = game.reason !== null && isForfeit(game.reason);
  if (game.worker !== null) addToWorker(tally, game.worker, 2 * pointsOfFirst(game), forfeited);
  tally.pairs++;
}

export function isIdenticalSoFar({ identicalPairs, pairs, replays }: Tally): boolean {
  return identicalPairs === pairs - replays;
}

export function addReplay(tally: Tally): void {
  tally.pairs++;
  tally.replays++;
  if (++tally.replayStreak === MAX_REPLAY_STREAK) tally.closed = "no-new-games";
}
