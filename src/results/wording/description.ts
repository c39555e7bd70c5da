// Everything that is said about a run, ready to be laid out.

import type { RunLocation } from "../../system/hints.js";
import type { PairingReport, Report } from "../report.js";
import { conclusionOf } from "./meaning.js";
import { duration, whole } from "./numbers.js";
import { standingsKey, standingsTable } from "./rounds.js";
import { isContest, reasonsText, remarks, runHeading } from "./run.js";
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

/** Tables are rows of text. What does not apply to a run is empty. */
export interface Description {
  readonly heading: readonly string[];
  readonly figures: readonly string[][];
  readonly conclusion: string;
  readonly parameters: readonly string[][];
  readonly pairings: readonly string[][];
  readonly crossTable: readonly (string | MeetingCell)[][];
  /** In a tournament, the points and tie-breaks, with a column for any round; and how to read that. */
  readonly standings: readonly string[][];
  readonly standingsKey: string;
  readonly endings: string;
  readonly engines: readonly string[][];
  readonly workers: readonly string[][];
  readonly remarks: readonly string[];
}

/** The pairing of a run that is told as one match, not as a table. */
export function onlyPairing(report: Report): PairingReport | undefined {
  const [only, ...others] = report.pairings;
  const isMatch = isContest(report) && report.rounds === null && others.length === 0;
  return isMatch && only?.tie === null ? only : undefined;
}

/** Points compare only where all play all, in equally many games. */
function isRankedByPoints(report: Report): boolean {
  return (
    allPlayAll(report) && report.pairings.every(({ sprt, tie }) => sprt === null && tie === null)
  );
}

export function describeRun(report: Report, location: RunLocation | null): Description {
  const { games, seconds, pairings, note, endings, settings } = report;
  const only = onlyPairing(report);
  const several = isContest(report) && only === undefined && report.rounds === null;
  const byPoints = report.rounds !== null || (several && isRankedByPoints(report));
  const played =
    settings.kind === "texel"
      ? ["Time", duration(seconds)]
      : ["Games", `${whole(games)} in ${duration(seconds)}`];
  return {
    heading: [...runHeading(report), ...(note === null ? [] : [note])],
    figures: [played, ...(only === undefined ? [] : matchRows(only))],
    conclusion: conclusionOf(report, only).text,
    parameters: parameterTable(report),
    pairings: several ? pairingTable(report) : [],
    crossTable: several ? crossTable(report) : [],
    standings: byPoints ? standingsTable(report) : [],
    standingsKey: report.rounds === null ? "" : standingsKey(report),
    endings: Object.keys(endings).length === 0 ? "" : `Games ended by ${reasonsText(endings)}.`,
    engines: pairings.length === 0 ? [] : engineTable(report),
    workers: workerTable(report),
    remarks: [...remarks(report, location)].map(({ text }) => text),
  };
}
