import type { Report } from "../../results/report.js";
import { roundCells } from "../../results/wording/rounds.js";
import { InputError } from "../../system/errors.js";
import { csvOf } from "./csv.js";

const COLUMNS = [
  "rank",
  "name",
  "games",
  "wins",
  "draws",
  "losses",
  "points",
  "buchholz",
  "sonnebornBerger",
];

/**
 * The standings as CSV. If the run has rounds, each round gets a column, whose cells identify
 * opponents by the `number` column.
 */
export function standingsCsv(report: Report): string {
  const { run, standings, rounds } = report;
  if (standings === null) throw new InputError(`run ${run} has no standings`);
  const names = (rounds ?? []).map(({ round }) => `round${round}`);
  const cells = roundCells(report);
  const rows = standings.map((line, index): Record<string, unknown> => ({
    ...line,
    number: index + 1,
    ...Object.fromEntries(names.map((name, round) => [name, cells[index]?.[round]?.text])),
  }));
  return csvOf(rows, [...COLUMNS, ...(rounds === null ? [] : ["number"]), ...names]);
}
