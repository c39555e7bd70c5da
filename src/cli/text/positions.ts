import { counted, percent, whole } from "../../results/wording/numbers.js";
import { STANDARD_STREAM } from "../../system/standard-stream.js";
import type {
  DroppedPositions,
  PositionsProgress,
  PositionsReport,
} from "../../tuning/data/report.js";
import { blocks, columns } from "./table.js";

const REASONS: readonly (readonly [keyof DroppedPositions, string])[] = [
  ["opening", "in the opening"],
  ["notQuiet", "a side can capture"],
  ["skipPlies", "before --skip-plies"],
  ["minPieces", "under --min-pieces"],
  ["maxScore", "beyond --max-score"],
  ["duplicate", "seen before"],
  ["sample", "not in the sample"],
];

export function positionsText(report: PositionsReport): string {
  const { file, positions, unscored, games, droppedGames, dropped } = report;
  const counts = [
    ...REASONS.filter(([key]) => dropped[key] > 0).map(
      ([key, words]) => [`dropped: ${words}`, dropped[key]] as const,
    ),
    ["kept", positions] as const,
  ];
  const all = counts.reduce((sum, [, count]) => sum + count, 0);
  const target = file === STANDARD_STREAM ? "standard output" : file;
  const notes = [
    droppedGames > 0 && `Left out ${counted(droppedGames, "forfeited or unfinished game")}.`,
    unscored > 0 &&
      report.format !== "text" &&
      `There is no score for ${counted(unscored, "position")}.`,
    `Wrote ${counted(positions, "position")} to ${target}.`,
  ];
  return blocks(
    columns(
      [
        [`Positions in ${counted(games, "game")}`, whole(all)],
        ...counts.map(([label, count]) => [`  ${label}`, whole(count), percent(count, all)]),
      ],
      "lr",
    ),
    notes.filter((note) => note !== false),
  );
}

export function positionsProgressText(progress: PositionsProgress): string {
  if (progress.step === "reading") return `reading: ${counted(progress.games, "game")}`;
  if (progress.step === "writing") return `writing: ${counted(progress.positions, "position")}`;
  return `rescoring: ${whole(progress.positions)} of ${counted(progress.of, "position")}`;
}
