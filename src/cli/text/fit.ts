import type { FitReport } from "../../results/job-results.js";
import { counted, duration, fixed, millions } from "../../results/wording/numbers.js";
import { blocks, columns } from "./table.js";

const MAX_POINTS = 12;
const BAR_WIDTH = 40;

function curveLines({ curve, loss }: FitReport): string[] {
  const every = Math.ceil(curve.length / MAX_POINTS);
  const points = curve.filter(({ epoch }) => (epoch - 1) % every === 0 || epoch === curve.length);
  const bar = (value: number): string =>
    "▇".repeat(
      1 +
        Math.round(
          (BAR_WIDTH - 1) * Math.min(1, (value - loss.after) / (loss.before - loss.after)),
        ),
    );
  const rows = points.map(({ epoch, training, validation }) => [
    String(epoch),
    fixed(training, 6),
    fixed(validation, 6),
    bar(validation),
  ]);
  return columns(
    [
      ["Epoch", "Training", "Validation"],
      ["0", "", fixed(loss.before, 6), bar(loss.before)],
      ...rows,
    ],
    "rrrl",
  );
}

export function fitText(report: FitReport): string {
  const { run, file, games, groups, positions, loss, seconds, positionsPerSecond } = report;
  const source =
    games === null ? `${counted(groups ?? 0, "group")} of games` : counted(games, "game");
  const rows = [
    [`Run ${run}`, `${counted(positions, "position")} from ${source}`],
    ["Rate", String(report.rate)],
    ["Time", `${duration(seconds)}, ${millions(positionsPerSecond)} positions/s`],
    [
      "Loss",
      `${fixed(loss.after, 6)}, from ${fixed(loss.before, 6)}; a constant guess has ${fixed(loss.constant, 6)}`,
    ],
  ];
  return blocks(curveLines(report), columns(rows, "l"), [`Wrote ${file}.`]);
}
