import type { PairingReport, Report } from "../../results/report.js";
import { describeRun, onlyPairing } from "../../results/wording/description.js";
import { conclusionOf, resultTone } from "../../results/wording/meaning.js";
import { remarks } from "../../results/wording/run.js";
import { isOnlyScreened } from "../../results/wording/screen.js";
import type { Tone } from "../../results/wording/tone.js";
import type { RunLocation } from "../../system/hints.js";
import { printable } from "./line.js";
import { blocks, columns, endingIn, paragraph } from "./table.js";

function testTone(pairing: PairingReport | undefined): Tone {
  if (pairing === undefined || pairing.sprt === null || isOnlyScreened(pairing)) return "plain";
  return resultTone(pairing);
}

export function reportText(
  report: Report,
  location: RunLocation,
  moreFigures: readonly string[][] = [],
): string {
  const run = describeRun(report);
  const only = onlyPairing(report);
  // Only two kinds of row are coloured: the SPRT (the last row of figures) and the pairings.
  const figures = run.figures.map((row, index) =>
    index === run.figures.length - 1 ? endingIn(row, testTone(only)) : row,
  );
  const pairings = run.pairings.map((row, index) =>
    endingIn(row, testTone(report.pairings[index - 1])),
  );
  return blocks(
    run.heading.map(printable),
    columns([...figures, ...moreFigures], "l"),
    paragraph(run.conclusion, conclusionOf(report, only).tone),
    columns(run.parameters, "lrrrl"),
    columns(run.standings, "rlr"),
    paragraph(run.standingsKey),
    columns(pairings, "l"),
    columns(
      run.crossTable.map((row) => row.map((cell) => (typeof cell === "string" ? cell : cell.text))),
      "rlr",
    ),
    paragraph(run.endings),
    columns(run.engines, "lllr"),
    columns(run.workers, "lr"),
    [...remarks(report, location)].flatMap(({ text, tone }) => paragraph(text, tone)),
  );
}
