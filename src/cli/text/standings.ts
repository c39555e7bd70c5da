// The tables of a run with more than one pairing.

import type { PairingReport, PlayerReport, Report } from "../../arena/report.js";
import { gamesIn } from "../../arena/tally.js";
import { isPlayed } from "../../store/settings.js";
import { eloText, scorePercent, shortScore } from "./figures.js";
import { fixed, NONE, whole } from "./numbers.js";
import { columns } from "./table.js";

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
export function crossTable(report: Report): string[] {
  const ranked = report.players.toSorted((a, b) => share(b) - share(a));
  const places = ranked.map((_, index) => String(index + 1));
  const rows = ranked.map((player, index) => [
    String(index + 1),
    player.name,
    whole(gamesIn(player)),
    scorePercent(player),
    ...ranked.map((opponent) => scoreBetween(report, player.name, opponent.name)),
  ]);
  return columns([["", "Cross table", "Games", "Score", ...places], ...rows], "rlr");
}

function outcomeOf({ sprt, tie }: PairingReport): string {
  if (sprt !== null) return `${sprt.verdict}, LLR ${fixed(sprt.llr, 2)}`;
  if (tie === null) return "";
  const through = tie.decidedBy === null ? "open" : `${tie.winner}${TIE_BREAKS[tie.decidedBy]}`;
  return `round ${tie.round}: ${through}`;
}

export function pairingTable({ pairings }: Report): string[] {
  const rows = pairings.map((pairing) => [
    `${pairing.first} vs ${pairing.second}`,
    shortScore(pairing),
    eloText(pairing),
    outcomeOf(pairing),
  ]);
  return columns([["Pairing", "Games", "Elo (95%)"], ...rows], "l");
}

/** Whether its score says anything: an engine's score against itself does not. */
export function isContest({ settings }: Report): boolean {
  return isPlayed(settings) && settings.kind !== "selfplay" && settings.kind !== "spsa";
}

export function parameterTable({ parameters }: Report): string[] {
  if (parameters === null) return [];
  const figure = (value: number): string => String(Number(value.toPrecision(4)));
  const rows = parameters.map(({ name, start, value, min, max }) => [
    name,
    figure(start),
    figure(value),
    `${min} to ${max}`,
  ]);
  return columns([["Parameter", "Start", "Now", "Range"], ...rows], "lr");
}
