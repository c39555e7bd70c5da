import type { Mistake, ReviewedPlayer, ReviewReport } from "../../analysis/review/report.js";
import type { ReviewProgress } from "../../analysis/review/review-games.js";
import { counted, duration, fixed, whole } from "../../results/wording/numbers.js";
import { scoreText } from "../../results/wording/score.js";
import { blocks, columns, paragraph } from "./table.js";

const MAX_PLAYERS = 30;
const MAX_MISTAKES = 20;
const LINE_PLIES = 4;

function playerRow(player: ReviewedPlayer): string[] {
  const { name, games, moves, meanLoss, dubious, mistakes, blunders } = player;
  const mean = fixed(meanLoss && meanLoss / 100, 3);
  return [name, whole(games), whole(moves), mean, ...[dubious, mistakes, blunders].map(whole)];
}

function mistakeRow(mistake: Mistake, game: string): string[] {
  const { ply, player, colour, move, mark, line } = mistake;
  // Convert the ply to a move number. The formulas also hold for a game in which Black moved first.
  const label =
    colour === "white" ? `${Math.floor(ply / 2) + 1}.` : `${Math.floor((ply + 1) / 2)}...`;
  return [
    game,
    player,
    `${label} ${move}${mark}`,
    scoreText(mistake.score),
    scoreText(mistake.betterScore),
    line.slice(0, LINE_PLIES).join(" "),
  ];
}

/** Returns the `count` largest items, in their original order. */
function greatest<T>(items: readonly T[], count: number, sizeOf: (item: T) => number): T[] {
  const kept = new Set(items.toSorted((a, b) => sizeOf(b) - sizeOf(a)).slice(0, count));
  return items.filter((item) => kept.has(item));
}

/** Formats a review. `labelOf` names a mistake's game, and `closing` says where the marks are. */
export function reviewText(
  report: ReviewReport,
  { labelOf, closing }: { labelOf: (mistake: Mistake) => string; closing: string },
): string {
  const { judge, limit, reviewed, added } = report;
  if (reviewed === 0) return "No game was reviewed.";
  const players = greatest(report.players, MAX_PLAYERS, ({ games }) => games);
  const mistakes = greatest(report.mistakes, MAX_MISTAKES, ({ loss }) => loss);
  const earlier = added === reviewed ? "" : ` (${whole(reviewed - added)} before now)`;
  const sentences = [
    `${judge} has reviewed ${counted(reviewed, "game")}${earlier} at ${limit}, and marked ${counted(report.mistakes.length, "move")}.`,
    mistakes.length < report.mistakes.length && `The ${mistakes.length} worst are shown.`,
    players.length < report.players.length &&
      `Of ${whole(report.players.length)} players, the ${players.length} with most games are shown.`,
    "Scores and losses are in men, for the player.",
    closing,
  ];
  const mistakeRows = mistakes.map((mistake) => mistakeRow(mistake, labelOf(mistake)));
  const mistakeHeading = ["Game", "Player", "Move", "Score", "Best", "Better line"];
  const playerHeading = ["Player", "Games", "Moves", "Mean loss", "?!", "?", "??"];
  return blocks(
    mistakes.length === 0 ? [] : columns([mistakeHeading, ...mistakeRows], "lllrrl"),
    columns([playerHeading, ...players.map(playerRow)], "lr"),
    paragraph(sentences.filter(Boolean).join(" ")),
  );
}

export function reviewProgressText(progress: ReviewProgress, seconds: number): string {
  const { reviewed, games, added } = progress;
  const secondsLeft = Math.max(((games - reviewed) * seconds) / added, 1);
  const left = added === 0 || reviewed === games ? "" : `, about ${duration(secondsLeft)} left`;
  return `Reviewed ${whole(reviewed)} of ${counted(games, "game")}${left}`;
}

export const STOPPED_FILES_TEXT =
  "Stopped, and nothing was saved. To review a file in parts, import it first.";

export function stoppedReviewText({ reviewed, games }: ReviewProgress): string {
  return `Stopped with ${whole(reviewed)} of ${counted(games, "game")} reviewed; the same command resumes the review.`;
}
