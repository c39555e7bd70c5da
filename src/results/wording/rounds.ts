// The tables of a tournament with rounds: the standings, and the pairings of each round.

import { formatOf } from "../../formats/registry.js";
import { listed } from "../../input/phrases.js";
import { byePointsOf, isPlayed, isSingle } from "../../store/settings.js";
import type { PairingReport, Report } from "../report.js";
import { pointsIn, type RoundReport } from "../standings.js";
import { gamesIn, reversed } from "../tally.js";
import { counted, whole } from "./numbers.js";

export interface RoundCell {
  /**
   * For example, `5w2` means: against the engine in row 5 of the standings, with White, 2 points.
   * If the engines played pairs of games, a colon replaces the colour.
   */
  readonly text: string;
  /** The pairing's number, or `null` if the engine had no opponent. */
  readonly pairing: number | null;
}

const STANDINGS_HEADING = ["", "Standings", "Points", "Buchholz", "S-B"] as const;

function byePoints({ settings }: Report): number {
  return isPlayed(settings) && formatOf(settings).scoresByes ? byePointsOf(settings) : 0;
}

function roundsIn({ rounds, pairings }: Report): (RoundReport & { boards: PairingReport[] })[] {
  const byNumber = new Map(pairings.map((pairing) => [pairing.number, pairing]));
  return (rounds ?? []).map((round) => ({
    ...round,
    boards: round.pairings.flatMap((number) => byNumber.get(number) ?? []),
  }));
}

function pointsOfBoth(pairing: PairingReport): [number, number] {
  return [pointsIn(pairing), pointsIn(reversed(pairing))];
}

export function roundCells(report: Report): RoundCell[][] {
  const lines = new Map(report.standings?.map(({ name }, index) => [name, index + 1]));
  const [asFirst, asSecond] = isSingle(report.settings) ? ["w", "b"] : [":", ":"];
  const byRound = roundsIn(report).map(({ boards, bye }) => {
    const cells = new Map<string, RoundCell>();
    const begun = boards.some((pairing) => gamesIn(pairing) > 0);
    const text = byePoints(report) > 0 ? `bye ${begun ? byePoints(report) : "?"}` : "free";
    if (bye !== null) cells.set(bye, { text, pairing: null });
    for (const pairing of boards) {
      const { number, first, second } = pairing;
      const [own, other] = gamesIn(pairing) === 0 ? ["?", "?"] : pointsOfBoth(pairing);
      cells.set(first, { text: `${lines.get(second)}${asFirst}${own}`, pairing: number });
      cells.set(second, { text: `${lines.get(first)}${asSecond}${other}`, pairing: number });
    }
    return cells;
  });
  return [...lines.keys()].map((name) =>
    byRound.map((cells) => cells.get(name) ?? { text: "?", pairing: null }),
  );
}

function sharedRanks({ standings }: Report): Set<number> {
  return new Set(standings?.filter(({ rank }, index) => rank <= index).map(({ rank }) => rank));
}

/**
 * Builds the standings, in which `=` marks a shared place. The cells of the rounds name opponents by
 * their places. If a place is shared, they use the numbers in an extra column.
 */
export function standingsTable(report: Report): string[][] {
  const cells = roundCells(report);
  const shared = sharedRanks(report);
  const numbered = report.rounds !== null && shared.size > 0;
  const rows = (report.standings ?? []).map(
    ({ rank, name, points, buchholz, sonnebornBerger }, index) => [
      `${rank}${shared.has(rank) ? "=" : ""}`,
      name,
      ...[points, buchholz, sonnebornBerger].map(whole),
      ...(numbered ? [String(index + 1)] : []),
      ...(cells[index] ?? []).map(({ text }) => text),
    ],
  );
  const rounds = (report.rounds ?? []).map(({ round }) => `R${round}`);
  return [[...STANDINGS_HEADING, ...(numbered ? ["No."] : []), ...rounds], ...rows];
}

export function standingsKey(report: Report): string {
  const example = isSingle(report.settings) ? "5w2 is 2 points with White" : "5:3 is 3 points";
  const shared = sharedRanks(report).size > 0 ? " Engines marked = share a place." : "";
  return `S-B is Sonneborn-Berger. In a round, ${example} against number 5.${shared}`;
}

export interface BoardLine {
  readonly pairing: number;
  readonly first: string;
  readonly second: string;
  /** The result, such as `2-0`. It is empty until the first game has ended. */
  readonly result: string;
}

export interface RoundLines {
  readonly title: string;
  readonly boards: readonly BoardLine[];
  readonly bye: string;
}

export function roundLines(report: Report): RoundLines[] {
  return roundsIn(report).map(({ round, boards, bye }) => ({
    title: `Round ${round}`,
    boards: boards.map((pairing) => ({
      pairing: pairing.number,
      first: pairing.first,
      second: pairing.second,
      result: gamesIn(pairing) === 0 ? "" : pointsOfBoth(pairing).join("-"),
    })),
    bye: bye === null ? "" : `${bye} ${byePoints(report) > 0 ? "has the bye" : "is free"}.`,
  }));
}

export function leadText({ standings, winner, status, games }: Report): string {
  const [first, second] = standings ?? [];
  if (first === undefined || second === undefined || games === 0) return "";
  const points = counted(first.points, "point");
  const leaders = standings?.filter(({ rank }) => rank === 1).map(({ name }) => name) ?? [];
  if (leaders.length > 1) {
    const who = leaders.length > 3 ? counted(leaders.length, "engine") : listed(leaders);
    return `${who} share ${status === "finished" ? "first place" : "the lead"} with ${points}.`;
  }
  const how = first.points === second.points ? ", on tie-breaks" : "";
  return `${first.name} ${winner === null ? "leads" : "wins"} with ${points}${how}.`;
}
