// The tables of a run, for the terminal and the web alike. The first row is the heading.

import { commitIn, hasEdits, shortIdentity } from "../../engines/player.js";
import { totalOf } from "../../stats/counts.js";
import { isSingle } from "../../store/settings.js";
import type { Score } from "../../store/tallies.js";
import { pairingOutcome } from "../outcome.js";
import type { PairingReport, Report } from "../report.js";
import { pointsIn } from "../standings.js";
import { gamesIn, reversed } from "../tally.js";
import { eloRows, eloText, longScore, scorePercent, shortScore, sprtRow } from "./figures.js";
import { duration, fixed, millions, NONE, percent, signed, whole } from "./numbers.js";
import { isOnlyScreened, quickGamesText } from "./screen.js";
import { OUTCOME_WORDS } from "./verdict.js";

const TIE_BREAKS = {
  score: "",
  "sudden-death": " in sudden death",
  seeding: " as the higher seed",
};

/**
 * The maximum number of opponent columns in a cross table, if not all engines play each other. With
 * more engines these columns are omitted, because they would be nearly empty.
 */
const MAX_SPARSE_COLUMNS = 16;

export function allPlayAll({ players, pairings }: Report): boolean {
  return 2 * pairings.length >= players.length * (players.length - 1);
}

/** A cell of the cross table. `share` is the engine's share of the points, from 0 to 1. */
export interface MeetingCell {
  readonly text: string;
  readonly engine: string;
  readonly opponent: string;
  readonly share: number;
}

/**
 * Builds the cross table in the order of the standings. A cell holds the score of its row's engine
 * against its column's engine.
 */
export function crossTable(report: Report): (string | MeetingCell)[][] {
  const { standings, pairings } = report;
  const ranked = standings ?? [];
  const scores = new Map(ranked.map(({ name }) => [name, new Map<string, MeetingCell>()]));
  const add = (engine: string, opponent: string, score: Score): void => {
    const share = pointsIn(score) / (2 * gamesIn(score));
    scores.get(engine)?.set(opponent, { text: scorePercent(score), engine, opponent, share });
  };
  for (const pairing of pairings.filter((score) => gamesIn(score) > 0)) {
    add(pairing.first, pairing.second, pairing);
    add(pairing.second, pairing.first, reversed(pairing));
  }
  const opponents = allPlayAll(report) || ranked.length <= MAX_SPARSE_COLUMNS ? ranked : [];
  const rows = ranked.map((line, index) => [
    String(index + 1),
    line.name,
    whole(line.games),
    scorePercent(line),
    ...opponents.map(
      ({ name }) => scores.get(line.name)?.get(name) ?? (name === line.name ? "·" : NONE),
    ),
  ]);
  return [
    ["", "Cross table", "Games", "Score", ...opponents.map((_, index) => String(index + 1))],
    ...rows,
  ];
}

function outcomeOf(pairing: PairingReport): string {
  const { sprt, tie } = pairing;
  if (pairing.screen?.verdict === null) return "in the screen";
  const outcome = pairingOutcome(pairing);
  const parts = outcome === null ? [] : [OUTCOME_WORDS[outcome].text];
  if (sprt !== null && !isOnlyScreened(pairing)) parts.push(`LLR ${fixed(sprt.llr, 2)}`);
  if (tie !== null) {
    const through = tie.decidedBy === null ? "open" : `${tie.winner}${TIE_BREAKS[tie.decidedBy]}`;
    parts.unshift(`round ${tie.round}: ${through}`);
  }
  return parts.join(", ");
}

export function pairingTable({ pairings }: Report): string[][] {
  const rows = pairings.map((pairing) => [
    `${pairing.first} vs ${pairing.second}`,
    ...(isOnlyScreened(pairing)
      ? [quickGamesText(pairing.screen.games), NONE]
      : [shortScore(pairing), eloText(pairing)]),
    outcomeOf(pairing),
  ]);
  return [["Pairing", "Games", "Elo (95%)"], ...rows];
}

export function matchRows(pairing: PairingReport): string[][] {
  return [
    ["Score", longScore(pairing)],
    ["Pairs", `[${pairing.pentanomial.join(", ")}], from both lost to both won`],
    ...eloRows(pairing),
    ...(pairing.sprt === null ? [] : [sprtRow(pairing.sprt, pairingOutcome(pairing))]),
  ];
}

export function engineTable({ players, parameters, pairings }: Report): string[][] {
  const time = (ms: number | null): string => (ms === null ? NONE : duration(ms / 1000));
  const versionOf = ({ identity, definition }: Report["players"][number]): string => {
    const commit = commitIn(definition);
    if (commit === undefined) return shortIdentity(identity);
    return `${shortIdentity(identity)}, commit ${shortIdentity(commit)}${hasEdits(definition) ? " with edits" : ""}`;
  };
  const rows = players.map((player, seat) => [
    // SPSA plays two copies of one engine, with opposite shifts of its parameters.
    parameters === null ? player.name : `${player.name}, copy ${seat + 1}`,
    versionOf(player),
    player.limit,
    millions(player.nodesPerSecond),
    fixed(player.meanDepth, 1),
    time(player.meanMoveMs),
    time(player.longestMoveMs),
  ]);
  const table = [
    ["Engine", "Version", "Limit", "Nodes/s", "Depth", "Time/move", "Longest"],
    ...rows,
  ];
  // Quick games have another limit, and their searches are not stored.
  return pairings.every(isOnlyScreened) ? table.map((row) => row.slice(0, 2)) : table;
}

export function workerTable({ workers, settings }: Report): string[][] {
  const rows = workers.map(({ name, pairs, pentanomial, forfeitedPairs, deviation }) => [
    name,
    whole(pairs),
    percent(pairs / 2 + totalOf(pentanomial) / 4, pairs),
    whole(forfeitedPairs),
    deviation === null ? NONE : `${signed(deviation)} σ`,
  ]);
  const unit = isSingle(settings) ? "Games" : "Pairs";
  const heading = ["Worker", unit, "Score", "Forfeited", "Against the rest"];
  return rows.length === 0 ? [] : [heading, ...rows];
}
