// Points and tie-breaks. A win is 2 points and a draw 1.

import { sumOver } from "./counts.js";

/** In their usual order. In a round robin the first is the same for all who are level. */
export const TIE_BREAKS = ["buchholz", "sonneborn-berger", "direct"] as const;

export type TieBreak = "buchholz" | "sonneborn-berger" | "direct";

/** One player's meeting with another, of one game or many. */
export interface Meeting {
  /** By its place in the list of records. */
  readonly opponent: number;
  readonly points: number;
}

export interface EventRecord {
  readonly meetings: readonly Meeting[];
  readonly byePoints: number;
}

export interface PointFigures {
  readonly points: number;
  /** The sum of its opponents' points. A bye adds nothing to this or the next. */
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

/** Gives a value to each of some players who are level so far. The higher stands first. */
export type Criterion = (player: number, level: readonly number[]) => number;

/** The points from the games among those who are level, if they have all met each other. */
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

/** Best first, in groups that share a place. Each criterion splits the groups that those before it left. */
export function placesOf(players: readonly number[], criteria: readonly Criterion[]): number[][] {
  const [criterion, ...later] = criteria;
  if (criterion === undefined || players.length === 1) return [[...players]];
  const groups = new Map<number, number[]>();
  for (const player of players) {
    const value = criterion(player, players);
    groups.set(value, [...(groups.get(value) ?? []), player]);
  }
  return [...groups].toSorted(([a], [b]) => b - a).flatMap(([, level]) => placesOf(level, later));
}
