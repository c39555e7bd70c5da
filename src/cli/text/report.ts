import type { Report } from "../../arena/report.js";
import { describeRun } from "../../arena/wording/description.js";
import { printable } from "./printable.js";
import { blocks, columns, paragraph } from "./table.js";

export function reportText(report: Report): string {
  const run = describeRun(report);
  return blocks(
    run.heading.map(printable),
    columns(run.figures, "l"),
    paragraph(run.conclusion),
    columns(run.parameters, "lr"),
    columns(run.pairings, "l"),
    columns(run.crossTable, "rlr"),
    paragraph(run.endings),
    columns(run.engines, "lllr"),
    columns(run.workers, "lr"),
    run.remarks.flatMap(paragraph),
  );
}
