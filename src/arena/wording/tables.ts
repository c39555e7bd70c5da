// The tables of a run, for the terminal and the web alike. The first row is the heading.

import { shortIdentity } from "../../engines/player.js";
import type { PairingReport, PlayerReport, Report } from "../report.js";
import { gamesIn } from "../tally.js";
import { eloRows, eloText, longScore, scorePercent, shortScore, sprtRow } from "./figures.js";
import { duration, fixed, millions, NONE, percent, signed, whole } from "./numbers.js";

const TIE_BREAKS = {
  score: "",
  "sudden-death": " in sudden death",
  seeding: " as the higher seed",
};

function share(player: PlayerReport): number {
  return (player.wins + player.draws / 2) / Math.max(gamesIn(player), 1);
}

function scoreBetween({ pairings }: Report, name: string, opponent: string): string {
  for (const pairing of pairings) {
    const { first, second, wins, draws, losses } = pairing;
    if (first === name && second === opponent) return scorePercent(pairing);
    if (first === opponent && second === name)
      return scorePercent({ wins: losses, draws, losses: wins });
  }
  return name === opponent ? "·" : NONE;
}

/** Each row's score against each column, best score first. */
export function crossTable(report: Report): string[][] {
  const ranked = report.players.toSorted((a, b) => share(b) - share(a));
  const places = ranked.map((_, index) => String(index + 1));
  const rows = ranked.map((player, index) => [
    String(index + 1),
    player.name,
    whole(gamesIn(player)),
    scorePercent(player),
    ...ranked.map((opponent) => scoreBetween(report, player.name, opponent.name)),
  ]);
  return [["", "Cross table", "Games", "Score", ...places], ...rows];
}

function outcomeOf({ sprt, tie }: PairingReport): string {
  if (sprt !== null) return `${sprt.verdict}, LLR ${fixed(sprt.llr, 2)}`;
  if (tie === null) return "";
  const through = tie.decidedBy === null ? "open" : `${tie.winner}${TIE_BREAKS[tie.decidedBy]}`;
  return `round ${tie.round}: ${through}`;
}

export function pairingTable({ pairings }: Report): string[][] {
  const rows = pairings.map((pairing) => [
    `${pairing.first} vs ${pairing.second}`,
    shortScore(pairing),
    eloText(pairing),
    outcomeOf(pairing),
  ]);
  return [["Pairing", "Games", "Elo (95%)"], ...rows];
}

export function parameterTable({ parameters }: Report): string[][] {
  if (parameters === null) return [];
  const figure = (value: number): string => String(Number(value.toPrecision(4)));
  const rows = parameters.map(({ name, start, value, min, max }) => [
    name,
    figure(start),
    figure(value),
    `${min} to ${max}`,
  ]);
  return [["Parameter", "Start", "Now", "Range"], ...rows];
}

export function matchRows(pairing: PairingReport): string[][] {
  return [
    ["Score", longScore(pairing)],
    ["Pairs", `[${pairing.pentanomial.join(", ")}], from both lost to both won`],
    ...eloRows(pairing),
    ...(pairing.sprt === null ? [] : [sprtRow(pairing.sprt)]),
  ];
}

export function engineTable({ players }: Report): string[][] {
  const time = (ms: number | null): string => (ms === null ? NONE : duration(ms / 1000));
  const rows = players.map((player) => [
    player.name,
    shortIdentity(player.identity),
    player.limit,
    millions(player.nodesPerSecond),
    fixed(player.meanDepth, 1),
    time(player.meanMoveMs),
    time(player.longestMoveMs),
  ]);
  return [["Engine", "Version", "Limit", "Nodes/s", "Depth", "Time/move", "Longest"], ...rows];
}

export function workerTable({ workers }: Report): string[][] {
  const rows = workers.map(({ name, pairs, pentanomial, forfeitedPairs, deviation }) => [
    name,
    whole(pairs),
    percent(
      pentanomial.reduce((sum, count, cell) => sum + (count * cell) / 4, 0),
      pairs,
    ),
    whole(forfeitedPairs),
    deviation === null ? NONE : `${signed(deviation)} σ`,
  ]);
  return rows.length === 0
    ? []
    : [["Worker", "Pairs", "Score", "Forfeited", "Against the rest"], ...rows];
}
