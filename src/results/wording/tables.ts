// The tables of a run, for the terminal and the web alike. The first row is the heading.

import { commitIn, shortIdentity } from "../../engines/player.js";
import { pairingOutcome } from "../outcome.js";
import type { PairingReport, Report } from "../report.js";
import { standings } from "../standings.js";
import { gamesIn } from "../tally.js";
import { eloRows, eloText, longScore, scorePercent, shortScore, sprtRow } from "./figures.js";
import { duration, fixed, millions, NONE, percent, signed, whole } from "./numbers.js";
import { OUTCOME_WORDS } from "./verdict.js";

const TIE_BREAKS = {
  score: "",
  "sudden-death": " in sudden death",
  seeding: " as the higher seed",
};

/** Unless all play all, a wider table would be nearly empty. */
const MOST_SPARSE_COLUMNS = 16;

/** Each row's score against each column, in the order of the standings. */
export function crossTable(report: Report): string[][] {
  const ranked = standings(report);
  const allPlayAll = 2 * report.pairings.length >= ranked.length * (ranked.length - 1);
  const shown = allPlayAll || ranked.length <= MOST_SPARSE_COLUMNS;
  const opponents = shown ? ranked : [];
  const rows = ranked.map(({ player, scores }, index) => [
    String(index + 1),
    player.name,
    whole(gamesIn(player)),
    scorePercent(player),
    ...opponents.map((opponent) => {
      const score = scores.get(opponent.player.name);
      if (score !== undefined) return scorePercent(score);
      return opponent.player === player ? "·" : NONE;
    }),
  ]);
  const places = opponents.map((_, index) => String(index + 1));
  return [["", "Cross table", "Games", "Score", ...places], ...rows];
}

function outcomeOf(pairing: PairingReport): string {
  const { sprt, tie } = pairing;
  const outcome = pairingOutcome(pairing);
  const parts = outcome === null ? [] : [OUTCOME_WORDS[outcome].text];
  if (sprt !== null) parts.push(`LLR ${fixed(sprt.llr, 2)}`);
  if (tie !== null) {
    const through = tie.decidedBy === null ? "open" : `${tie.winner}${TIE_BREAKS[tie.decidedBy]}`;
    parts.unshift(`round ${tie.round}: ${through}`);
  }
  return parts.join(", ");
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

export function matchRows(pairing: PairingReport): string[][] {
  return [
    ["Score", longScore(pairing)],
    ["Pairs", `[${pairing.pentanomial.join(", ")}], from both lost to both won`],
    ...eloRows(pairing),
    ...(pairing.sprt === null ? [] : [sprtRow(pairing.sprt, pairing.dependsOnForfeits)]),
  ];
}

export function engineTable({ players }: Report): string[][] {
  const time = (ms: number | null): string => (ms === null ? NONE : duration(ms / 1000));
  const versionOf = ({ identity, definition }: Report["players"][number]): string => {
    const commit = commitIn(definition);
    return `${shortIdentity(identity)}${commit === undefined ? "" : `, commit ${shortIdentity(commit)}`}`;
  };
  const rows = players.map((player) => [
    player.name,
    versionOf(player),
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
