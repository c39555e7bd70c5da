import type { PairingReport, Report } from "../report.js";
import { conclusionOf } from "./meaning.js";
import { duration, whole } from "./numbers.js";
import { standingsKey, standingsTable } from "./rounds.js";
import { isContest, reasonsText, runHeading } from "./run.js";
import { isOnlyScreened, quickGamesText, screenRows } from "./screen.js";
import { parameterTable } from "./spsa.js";
import {
  allPlayAll,
  crossTable,
  engineTable,
  matchRows,
  pairingTable,
  workerTable,
  type MeetingCell,
} from "./tables.js";

/** The text of a run's report. Tables are rows of strings. Parts that do not apply to a run are empty. */
export interface Description {
  readonly heading: readonly string[];
  readonly figures: readonly string[][];
  readonly conclusion: string;
  readonly parameters: readonly string[][];
  readonly pairings: readonly string[][];
  readonly crossTable: readonly (string | MeetingCell)[][];
  /** A tournament's points, tie-breaks and rounds. `standingsKey` is the legend for this table. */
  readonly standings: readonly string[][];
  readonly standingsKey: string;
  readonly endings: string;
  readonly engines: readonly string[][];
  readonly workers: readonly string[][];
}

/** Returns the run's only pairing, if the run should be shown as one match and not as a table. */
export function onlyPairing(report: Report): PairingReport | undefined {
  const [only, ...others] = report.pairings;
  const isMatch = isContest(report) && report.rounds === null && others.length === 0;
  return isMatch && only?.tie === null ? only : undefined;
}

/** Points are comparable only if all engines play each other in the same number of games. */
function isRankedByPoints(report: Report): boolean {
  return (
    allPlayAll(report) && report.pairings.every(({ sprt, tie }) => sprt === null && tie === null)
  );
}

function figuresOfMatch(pairing: PairingReport, played: string[]): string[][] {
  const screen = screenRows(pairing);
  return isOnlyScreened(pairing) ? screen : [...screen, played, ...matchRows(pairing)];
}

export function describeRun(report: Report): Description {
  const { games, seconds, pairings, note, endings, settings, screen } = report;
  const only = onlyPairing(report);
  const several = isContest(report) && only === undefined && report.rounds === null;
  const byPoints = report.rounds !== null || (several && isRankedByPoints(report));
  const played =
    settings.kind === "texel"
      ? ["Time", duration(seconds)]
      : ["Games", whole(games) + (games === 0 || seconds === 0 ? "" : ` in ${duration(seconds)}`)];
  const screens = screen === null ? [] : [["Screen", quickGamesText(screen.games)]];
  return {
    heading: [...runHeading(report), ...(note === null ? [] : [note])],
    figures: only === undefined ? [...screens, played] : figuresOfMatch(only, played),
    conclusion: conclusionOf(report, only).text,
    parameters: parameterTable(report),
    pairings: several ? pairingTable(report) : [],
    // A total score would mislead, because it lacks the very pairings that went badly.
    crossTable: several && !pairings.some(isOnlyScreened) ? crossTable(report) : [],
    standings: byPoints ? standingsTable(report) : [],
    standingsKey: report.rounds === null ? "" : standingsKey(report),
    endings: Object.keys(endings).length === 0 ? "" : `Games ended by ${reasonsText(endings)}.`,
    engines: pairings.length === 0 ? [] : engineTable(report),
    workers: workerTable(report),
  };
}
