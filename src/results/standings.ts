// The order of a run's engines, with their points. Points and shares compare only among engines that
// met like opponents equally often, so each format says what comes first.

import type { Competitor, Format, Pairing } from "../formats/format.js";
import { formatOf } from "../formats/registry.js";
import { boardsFor } from "../formats/rounds/round-by-round.js";
import { inSeat } from "../game/scheduled-game.js";
import { sumOver } from "../stats/counts.js";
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
import type { Score, Tally } from "../store/tallies.js";
import { gamesIn } from "./tally.js";

/** An engine's line in the standings. A win is 2 points, and a draw 1. */
export interface Standing extends PointFigures, Readonly<Score> {
  /** From 1. Engines that no tie-break parts share one. */
  readonly rank: number;
  readonly name: string;
  readonly games: number;
}

export interface RoundReport {
  /** From 1. */
  readonly round: number;
  /** By their numbers, from the first board down. */
  readonly pairings: readonly number[];
  /** The engine without an opponent. */
  readonly bye: string | null;
}

/** A pairing with its results so far. */
export interface Series extends Pairing {
  readonly tally: Tally;
}

interface Side extends Score {
  readonly opponent: number;
  /** The round, from 1, if it was a tie and was lost. */
  readonly lostIn: number | undefined;
}

export function pointsIn({ wins, draws }: Score): number {
  return 2 * wins + draws;
}

/** The rounds that have been drawn. The bye of a round is known only if all its boards are. */
export function roundsOf(names: readonly string[], all: readonly Pairing[]): RoundReport[] {
  const rounds: Pairing[][] = [];
  for (const pairing of all) (rounds[pairing.round] ??= []).push(pairing);
  return rounds.map((boards, round) => {
    const seated = new Set(boards.flatMap(({ first, second }) => [first, second]));
    const complete = boards.length === boardsFor(names.length);
    const bye = names.find((_, seat) => complete && !seated.has(seat)) ?? null;
    return { round: round + 1, pairings: boards.map(({ number }) => number), bye };
  });
}

function sidesOf(
  settings: PlaySettings,
  format: Format,
  seats: number,
  all: readonly Series[],
): Side[][] {
  const sides = Array.from({ length: seats }, (): Side[] => []);
  for (const { first, second, round, tally } of all) {
    const { wins, draws, losses } = tally;
    if (gamesIn(tally) === 0) continue;
    const winner = format.tieResult?.(settings, tally)?.winner;
    const lostTo = (side: typeof winner): number | undefined =>
      winner === side ? round + 1 : undefined;
    inSeat(sides, first).push({ opponent: second, wins, draws, losses, lostIn: lostTo("second") });
    inSeat(sides, second).push({
      opponent: first,
      wins: losses,
      draws,
      losses: wins,
      lostIn: lostTo("first"),
    });
  }
  return sides;
}

/** Every opponent weighs the same, however long a test against it took. */
function meanShare(sides: readonly Side[]): number {
  if (sides.length === 0) return -1;
  const share = sumOver(sides, (side) => pointsIn(side) / (2 * gamesIn(side))) / sides.length;
  // Equal shares must be equal, in whatever order they were summed.
  return Number(share.toFixed(12));
}

/** Best first. */
export function standingsOf(
  settings: PlaySettings,
  names: readonly string[],
  all: readonly Series[],
  rounds: readonly RoundReport[],
): Standing[] {
  const format = formatOf(settings);
  const sides = sidesOf(settings, format, names.length, all);
  // A round is paired as soon as the last one ends, and its bye scores only with its first result.
  const begun = new Set(
    all.filter(({ tally }) => gamesIn(tally) > 0).map(({ round }) => round + 1),
  );
  const byes = format.scoresByes ? rounds.filter(({ round }) => begun.has(round)) : [];
  const records = sides.map((own, seat): EventRecord => ({
    meetings: own.map((side) => ({ opponent: side.opponent, points: pointsIn(side) })),
    byePoints: byePointsOf(settings) * byes.filter(({ bye }) => bye === names[seat]).length,
  }));
  const figures = pointFigures(records);
  const competitors = sides.map((own, seat): Competitor => ({
    seat,
    points: inSeat(figures, seat).points,
    share: meanShare(own),
    eliminatedIn: own.find(({ lostIn }) => lostIn !== undefined)?.lostIn,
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
      const total = (field: keyof Score): number =>
        sumOver(inSeat(sides, seat), (side) => side[field]);
      const score = { wins: total("wins"), draws: total("draws"), losses: total("losses") };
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
