// An event of rounds in tables: its standings with each engine's path, and the boards of each round.

import { formatOf } from "../../formats/registry.js";
import { BYE_POINTS } from "../../stats/tie-breaks.js";
import { isPlayed, isSingle } from "../../store/settings.js";
import type { PairingReport, Report } from "../report.js";
import { pointsIn } from "../standings.js";
import { gamesIn, noScore } from "../tally.js";
import { counted, whole } from "./numbers.js";

/** What an engine did in one round. */
export interface RoundCell {
  /** Such as `5w2`: the opponent's line in the standings, the colour in a single game, and the points. */
  readonly text: string;
  /** `null` without an opponent. */
  readonly pairing: number | null;
}

/** The columns of the standings before those of the rounds. */
const STANDINGS_HEADING = ["", "Standings", "Points", "Buchholz", "S-B"] as const;

function scoresByes({ settings }: Report): boolean {
  return isPlayed(settings) && formatOf(settings).scoresByes === true;
}

function pointsOfBoth({ wins, draws, losses }: PairingReport): [number, number] {
  return [pointsIn({ wins, draws, losses }), pointsIn({ wins: losses, draws, losses: wins })];
}

/** For each line of the standings, a cell for each round. */
export function roundCells(report: Report): RoundCell[][] {
  const { standings, rounds, pairings } = report;
  const lines = new Map(standings?.map(({ name }, index) => [name, index + 1]));
  const [asFirst, asSecond] = isSingle(report.settings) ? ["w", "b"] : [":", ":"];
  const byRound = (rounds ?? []).map(({ pairings: numbers, bye }) => {
    const cells = new Map<string, RoundCell>();
    const begun = numbers.some((number) => gamesIn(pairings[number] ?? noScore()) > 0);
    const text = scoresByes(report) ? `bye ${begun ? BYE_POINTS : "?"}` : "free";
    if (bye !== null) cells.set(bye, { text, pairing: null });
    for (const pairing of numbers.flatMap((number) => pairings[number] ?? [])) {
      const { number, first, second } = pairing;
      const [own, other] = gamesIn(pairing) === 0 ? ["?", "?"] : pointsOfBoth(pairing);
      cells.set(first, { text: `${lines.get(second)}${asFirst}${own}`, pairing: number });
      cells.set(second, { text: `${lines.get(first)}${asSecond}${other}`, pairing: number });
    }
    return cells;
  });
  return [...lines.keys()].map((name) => byRound.flatMap((cells) => cells.get(name) ?? []));
}

/** The lines are numbered for the cells to refer to, and `=` marks one that shares the place above. */
export function standingsTable(report: Report): string[][] {
  const cells = roundCells(report);
  const rows = (report.standings ?? []).map(
    ({ rank, name, points, buchholz, sonnebornBerger }, index) => [
      `${index + 1}${rank <= index ? "=" : ""}`,
      name,
      ...[points, buchholz, sonnebornBerger].map(whole),
      ...(cells[index] ?? []).map(({ text }) => text),
    ],
  );
  return [
    [...STANDINGS_HEADING, ...(report.rounds ?? []).map(({ round }) => `R${round}`)],
    ...rows,
  ];
}

export function standingsKey(report: Report): string {
  const example = isSingle(report.settings) ? "5w2 is 2 points with White" : "5:3 is 3 points";
  const shared = report.standings?.some(({ rank }, index) => rank <= index) === true;
  return `S-B is Sonneborn-Berger. In a round, ${example} against number 5.${shared ? " A line with = shares the place of the one above." : ""}`;
}

export interface BoardLine {
  readonly pairing: number;
  readonly first: string;
  readonly second: string;
  /** Such as `2-0`, or empty before the first game has ended. */
  readonly result: string;
}

export interface RoundLines {
  readonly title: string;
  readonly boards: readonly BoardLine[];
  readonly bye: string;
}

export function roundLines(report: Report): RoundLines[] {
  return (report.rounds ?? []).map(({ round, pairings, bye }) => ({
    title: `Round ${round}`,
    boards: pairings
      .flatMap((number) => report.pairings[number] ?? [])
      .map((pairing) => ({
        pairing: pairing.number,
        first: pairing.first,
        second: pairing.second,
        result: gamesIn(pairing) === 0 ? "" : pointsOfBoth(pairing).join("-"),
      })),
    bye: bye === null ? "" : `${bye} ${scoresByes(report) ? "has the bye" : "is free"}.`,
  }));
}

/** Who has won or leads, and by what. */
export function leadText({ standings, winner, status, games }: Report): string {
  const [first, second] = standings ?? [];
  if (first === undefined || second === undefined || games === 0) return "";
  const points = counted(first.points, "point");
  const leaders = standings?.filter(({ rank }) => rank === 1).map(({ name }) => name) ?? [];
  if (leaders.length > 1) {
    const who = leaders.length > 3 ? counted(leaders.length, "engine") : leaders.join(" and ");
    return `${who} share ${status === "finished" ? "first place" : "the lead"} with ${points}.`;
  }
  const how = first.points === second.points ? ", on tie-breaks" : "";
  return `${first.name} ${winner === null ? "leads" : "wins"} with ${points}${how}.`;
}
