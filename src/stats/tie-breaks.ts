// Points and tie-breaks. A win is 2 points and a draw 1.

import { groupBy, sumOver } from "./counts.js";

/** The tie-breaks in their default order. Buchholz cannot break ties in a round robin. */
export const TIE_BREAKS = ["buchholz", "sonneborn-berger", "direct"] as const;

export type TieBreak = "buchholz" | "sonneborn-berger" | "direct";

/** One player's meeting with another, of one game or many. */
export interface Meeting {
  /** The opponent's index in the list of records. */
  readonly opponent: number;
  readonly points: number;
}

export interface EventRecord {
  readonly meetings: readonly Meeting[];
  readonly byePoints: number;
}

export interface PointFigures {
  readonly points: number;
  /** The sum of the opponents' points. A bye adds nothing to Buchholz or to Sonneborn-Berger. */
  readonly buchholz: number;
  /** The sum of each opponent's points, times the points scored against that opponent. */
  readonly sonnebornBerger: number;
}

export function pointFigures(records: readonly EventRecord[]): PointFigures[] {
  const totals = records.map(
    ({ meetings, byePoints }) => sumOver(meetings, ({ points }) => points) + byePoints,
  );
  const totalOf = ({ opponent }: Meeting): number => totals[opponent] ?? 0;
  return records.map(({ meetings }, player) => ({
    points: totals[player] ?? 0,
    buchholz: sumOver(meetings, totalOf),
    sonnebornBerger: sumOver(meetings, (meeting) => meeting.points * totalOf(meeting)),
  }));
}

/** Returns a sort key for one of the tied players in `level`. A higher key ranks first. */
export type Criterion = (player: number, level: readonly number[]) => number;

/** Ranks tied players by their points against each other, provided that they have all met. */
function directResult(records: readonly EventRecord[]): Criterion {
  const among = (player: number, level: readonly number[]): Meeting[] =>
    records[player]?.meetings.filter(({ opponent }) => level.includes(opponent)) ?? [];
  const hasMetAll = (player: number, level: readonly number[]): boolean =>
    new Set(among(player, level).map(({ opponent }) => opponent)).size === level.length - 1;
  const verdicts = new WeakMap<readonly number[], boolean>();
  return (player, level) => {
    const allHaveMet = verdicts.get(level) ?? level.every((each) => hasMetAll(each, level));
    verdicts.set(level, allHaveMet);
    return allHaveMet ? sumOver(among(player, level), ({ points }) => points) : 0;
  };
}

export function tieBreakCriteria(
  records: readonly EventRecord[],
  tieBreaks: readonly TieBreak[],
): Criterion[] {
  const figures = pointFigures(records);
  const criteria: Record<TieBreak, Criterion> = {
    buchholz: (player) => figures[player]?.buchholz ?? 0,
    "sonneborn-berger": (player) => figures[player]?.sonnebornBerger ?? 0,
    direct: directResult(records),
  };
  return tieBreaks.map((name) => criteria[name]);
}

/** Ranks the players, best first, in groups that share a place. Later criteria break ties. */
export function placesOf(players: readonly number[], criteria: readonly Criterion[]): number[][] {
  const [criterion, ...later] = criteria;
  if (criterion === undefined || players.length === 1) return [[...players]];
  const groups = groupBy(players, (player) => criterion(player, players));
  return [...groups].toSorted(([a], [b]) => b - a).flatMap(([, level]) => placesOf(level, later));
}
