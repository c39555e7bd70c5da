// Ranks a run's engines. Each tournament format chooses its main criterion, because points are
// comparable only between engines that met similar opponents equally often.

import type { Competitor, Pairing } from "../formats/format.js";
import { formatOf } from "../formats/registry.js";
import { boardsFor } from "../formats/rounds/round-by-round.js";
import { inSeat } from "../game/scheduled-game.js";
import { groupBy, sumOver } from "../stats/counts.js";
import {
  placesOf,
  pointFigures,
  TIE_BREAKS,
  tieBreakCriteria,
  type Criterion,
  type EventRecord,
  type PointFigures,
} from "../stats/tie-breaks.js";
import { byePointsOf, type PlaySettings } from "../store/settings.js";
import type { Score } from "../store/tallies.js";
import type { Side } from "./series.js";
import { gamesIn, totalScore } from "./tally.js";

/** An engine's line in the standings. A win is 2 points, and a draw 1. */
export interface Standing extends PointFigures, Readonly<Score> {
  /** The rank, from 1. Engines that are equal on all tie-breaks share a rank. */
  readonly rank: number;
  readonly name: string;
  readonly games: number;
}

export interface RoundReport {
  /** The round's number, from 1. */
  readonly round: number;
  /** The numbers of the round's pairings, from the first board down. */
  readonly pairings: readonly number[];
  /** The engine without an opponent. */
  readonly bye: string | null;
}

export function pointsIn({ wins, draws }: Score): number {
  return 2 * wins + draws;
}

/** Lists the rounds paired so far. A round's bye is `null` until all its pairings are known. */
export function roundsOf(names: readonly string[], all: readonly Pairing[]): RoundReport[] {
  return [...groupBy(all, ({ round }) => round)].map(([round, boards]) => {
    const seated = new Set(boards.flatMap(({ first, second }) => [first, second]));
    const complete = boards.length === boardsFor(names.length);
    const bye = names.find((_, seat) => complete && !seated.has(seat)) ?? null;
    return { round: round + 1, pairings: boards.map(({ number }) => number), bye };
  });
}

/**
 * Returns the mean score fraction. Each opponent has the same weight, however many games were
 * played against it.
 */
function meanShare(sides: readonly Side[]): number {
  if (sides.length === 0) return -1;
  const share =
    sumOver(sides, ({ score }) => pointsIn(score) / (2 * gamesIn(score))) / sides.length;
  // Round the result, so that equal shares compare equal whatever the order of summation.
  return Number(share.toFixed(12));
}

export function standingsOf(
  settings: PlaySettings,
  names: readonly string[],
  sides: readonly (readonly Side[])[],
  rounds: readonly RoundReport[],
): Standing[] {
  const format = formatOf(settings);
  // A round is paired as soon as the previous one ends, but its bye counts only once the round has
  // a result.
  const begun = new Set(sides.flat().map(({ round }) => round + 1));
  const byes = format.scoresByes ? rounds.filter(({ round }) => begun.has(round)) : [];
  const records = sides.map((own, seat): EventRecord => ({
    meetings: own.map(({ opponent, score }) => ({ opponent, points: pointsIn(score) })),
    byePoints: byePointsOf(settings) * byes.filter(({ bye }) => bye === names[seat]).length,
  }));
  const figures = pointFigures(records);
  const lostTie = ({ tally, side }: Side): boolean =>
    (format.tieResult?.(settings, tally)?.winner ?? side) !== side;
  const competitors = sides.map((own, seat): Competitor => ({
    seat,
    points: inSeat(figures, seat).points,
    share: meanShare(own),
    eliminatedIn: own.find(lostTie)?.round,
  }));
  const merits = (format.merits ?? [({ share }) => share]).map(
    (merit): Criterion =>
      (seat) =>
        merit(inSeat(competitors, seat)),
  );
  const tieBreaks = tieBreakCriteria(records, settings.tieBreaks ?? TIE_BREAKS);

  const standings: Standing[] = [];
  for (const level of placesOf([...names.keys()], [...merits, ...tieBreaks])) {
    const rank = standings.length + 1;
    for (const seat of level) {
      const score = totalScore(inSeat(sides, seat).map((side) => side.score));
      standings.push({
        rank,
        name: inSeat(names, seat),
        games: gamesIn(score),
        ...score,
        ...inSeat(figures, seat),
      });
    }
  }
  return standings;
}
